// Shows the values under the pointer, and zooms a section's time charts together.
// Points and ticks are worked out as in plot.go and draw.go.

const PREFIXES = ["n", "µ", "m", "", "k", "M", "G", "T"];

function scale(unit, x) {
  let i = unit === "s" && x !== 0 ? 0 : 3;
  const last = x !== 0 && (unit === "b/s" || unit === "B") ? 7 : 3;
  while (i < last && Math.abs(x) * 1000 ** (3 - i) >= 999.5) i++;
  return [1000 ** (3 - i), PREFIXES[i] + unit];
}

function measure(unit, x, digits = 3) {
  const [factor, name] = scale(unit, x);
  const shown = x * factor;
  const figures = Math.abs(shown) >= 10 ** digits ? Math.round(shown) : +shown.toPrecision(digits);
  return name === "%" || name === "" ? figures + name : `${figures} ${name}`;
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function pointsOf(line, from, to, each) {
  if (line.x) return line.x.map((x, i) => ({ x, y: line.values[i] })).filter((p) => p.y !== null);
  const points = [];
  const end = Math.min(line.values.length, Math.ceil((to - line.start) / line.step));
  let first = Math.max(0, Math.floor((from - line.start) / line.step));
  while (first < end) {
    const after = end - (first + each) < each / 2 ? end : first + each;
    let sum = 0, weights = 0, peak = 0;
    for (let i = first; i < after; i++) {
      const weight = line.values[i] === null ? 0 : (line.weights?.[i] ?? ((i === line.values.length - 1 && line.last) || 1));
      sum += weight * line.values[i];
      weights += weight;
      peak = Math.max(peak, line.peaks?.[i] ?? 0);
    }
    const x = Math.min(Math.max(line.start + (line.step * (first + after)) / 2, from), to);
    if (weights > 0) points.push({ x, y: sum / weights, peak: Math.max(peak, sum / weights) });
    first = after;
  }
  return points;
}

function ticksOf(axis, from, to) {
  const [factor, unit] = scale(axis.unit, Math.max(Math.abs(from), Math.abs(to)));
  const span = (to - from) * factor, power = 10 ** Math.floor(Math.log10(span / 6));
  const step = power * ([1, 2, 5].find((multiple) => span / (multiple * power) < 6) ?? 10);
  const values = [0, 1, 2, 3, 4, 5].map((i) => (Math.ceil((from * factor) / step - 1e-9) + i) * step);
  return {
    label: unit ? `${axis.label} (${unit})` : axis.label,
    ticks: values
      .map((x) => ({ at: `${(100 * (x - from * factor)) / span}%`, text: `${+x.toPrecision(12)}`, x }))
      .filter((tick) => tick.x <= to * factor + 1e-9 * step),
  };
}

class Chart {
  constructor(figure) {
    this.figure = figure;
    this.area = figure.querySelector(".area");
    this.area.addEventListener("pointermove", (event) => this.read(event));
    this.area.addEventListener("pointerdown", (event) => this.read(event));
    this.area.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.clear());
  }

  // The data is parsed when it is first needed, so that the page opens quickly.
  get data() {
    if (!this.parsed) {
      this.parsed = JSON.parse(this.figure.querySelector("script").textContent);
      this.select(this.parsed.x.from, this.parsed.x.to);
    }
    return this.parsed;
  }

  select(from, to) {
    const { x, lines } = this.data;
    Object.assign(this, { from, to });
    this.points = lines.map((line) => pointsOf(line, from, to, Math.ceil((line.each * (to - from)) / (x.to - x.from))));
  }

  share(event) {
    const box = this.area.getBoundingClientRect();
    return Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
  }

  at(share) {
    return this.data.x.log ? this.from * (this.to / this.from) ** share : this.from + share * (this.to - this.from);
  }

  clear() {
    for (const old of this.area.querySelectorAll(".reading, .cursor")) old.remove();
  }

  read(event) {
    const share = this.share(event), at = this.at(share), { x, y, lines } = this.data;
    const digits = Math.max(3, 3 + Math.ceil(Math.log10(Math.abs(this.to) / (this.to - this.from))));
    const reading = element("div", { className: "reading" }, element("b", {}, measure(x.unit, at, digits + !lines[0].x)));
    const distance = (point) => Math.abs(x.log ? Math.log(point.x / at) : point.x - at);
    lines.forEach((line, i) => {
      const nearest = this.points[i].reduce((a, b) => (a && distance(a) < distance(b) ? a : b), null);
      if (!nearest || (!line.x && distance(nearest) > line.gap / 2)) return;
      // A peak is one pixel wide, so the pointer need only be near it.
      const near = this.points[i].filter((point) => point === nearest || distance(point) < (this.to - this.from) / 150);
      const peak = line.peaks ? `, peak ${measure(y.unit, Math.max(...near.map((point) => point.peak)))}` : "";
      reading.append(element("div", { className: `c${line.colour}` }, `${line.label}: ${measure(y.unit, nearest.y)}${peak}`));
    });
    reading.style[share < 0.5 ? "right" : "left"] = 0;
    this.clear();
    this.area.append(element("div", { className: "cursor", style: `left:${100 * share}%` }), reading);
  }

  zoom(from, to) {
    this.select(from, to);
    this.clear();
    const { x, y, lines } = this.data, find = (selector) => this.figure.querySelector(selector);
    const top = 1.05 * Math.max(0, ...this.points.flat().map((point) => point.peak)) || y.to;
    const share = (time) => (time - from) / (to - from);
    const path = (points, gap, key) =>
      points.map((point, i) => {
        const place = `${(2000 * share(point.x)).toFixed(0)} ${(1000 * (1 - point[key] / top)).toFixed(0)}`;
        return i > 0 && point.x - points[i - 1].x <= gap ? `L${place}` : `M${place}l0 0`;
      }).join("");
    this.area.querySelectorAll("g").forEach((group, i) => {
      group.firstChild.setAttribute("d", lines[i].peaks ? path(this.points[i], lines[i].gap, "peak") : "");
      group.lastChild.setAttribute("d", path(this.points[i], lines[i].gap, "y"));
    });
    const across = ticksOf(x, from, to), up = ticksOf(y, 0, top);
    find(".x").replaceChildren(...across.ticks.map((tick) => element("span", { style: `left:${tick.at}` }, tick.text)));
    find(".y").replaceChildren(...up.ticks.map((tick) => element("span", { style: `bottom:${tick.at}` }, element("b", {}, tick.text))));
    find(".x-label").textContent = across.label;
    find(".y-label").textContent = up.label;
    for (const band of this.area.querySelectorAll(".band")) {
      const left = Math.max(0, share(band.dataset.from)), right = Math.min(1, share(band.dataset.to));
      Object.assign(band.style, { left: `${100 * left}%`, width: `${100 * (right - left)}%`, display: right < left ? "none" : "" });
    }
  }
}

function zoomTogether(group, charts) {
  const whole = charts[0].data.x, [factor, unit] = scale("s", whole.to);
  const inputs = [whole.from, whole.to].map(() => element("input", { type: "number", step: "any" }));
  const fill = (...ends) => inputs.forEach((input, i) => (input.value = +(ends[i] * factor).toPrecision(7)));
  const zoom = (from, to) => {
    if (!(to > from)) return;
    fill(from, to);
    for (const chart of charts) chart.zoom(from, to);
  };
  const reset = () => zoom(whole.from, whole.to);
  fill(whole.from, whole.to);
  for (const input of inputs) input.onchange = () => zoom(...inputs.map((end) => end.value / factor));
  group.before(element("div", { className: "zoom" },
    element("label", {}, "From ", inputs[0]), element("label", {}, "to ", inputs[1], ` ${unit}`),
    element("button", { onclick: reset }, "Whole run"), element("span", { className: "note" }, "Drag across a chart to zoom.")));

  for (const chart of charts) {
    let start = null;
    const chosen = element("div", { className: "chosen" });
    const ends = (event) => [start, chart.share(event)].sort((a, b) => a - b);
    chart.area.ondblclick = reset;
    chart.area.onpointerdown = (event) => {
      start = chart.share(event);
      if (event.isTrusted) chart.area.setPointerCapture(event.pointerId);
    };
    chart.area.onpointermove = (event) => {
      if (start === null) return;
      const [left, right] = ends(event);
      chosen.style = `left:${100 * left}%;width:${100 * (right - left)}%`;
      chart.area.append(chosen);
    };
    chart.area.onpointerup = chart.area.onpointercancel = (event) => {
      const [left, right] = ends(event);
      if (start !== null && event.type === "pointerup" && right - left > 0.01) zoom(chart.at(left), chart.at(right));
      start = null;
      chosen.remove();
    };
  }
}

for (const group of document.querySelectorAll(".charts")) {
  const charts = [...group.querySelectorAll(".chart")].map((figure) => new Chart(figure));
  const timed = charts.filter((chart) => chart.figure.classList.contains("zooms"));
  if (timed.length) zoomTogether(group, timed);
}
