defaults: &defaults {rate: 1.0e+6, buffer: 10}
params:
  links:
    - *defaults
    - {<<: *defaults, rate: 2.5e+6}
    - {<<: [{buffer: 1}, *defaults], name: last}
  switches: [yes, No, on, OFF, true, y, "yes"]
  ints: [0, -17, +3, 1_000, 0x1F, 017, 0b101, 1:30, 089, 0o17, 123456789012345678901234567890]
  floats: [1.5, -.5, .5, 1., 1e7, 1.0e7, 1.0e-3, 1_0.5, 1:30.5, .inf, -.INF, .nan]
  nothing: [~, null, ""]
  empty:
  tagged: [!!float 1e7, !!str 5, !!int "7"]
  weights: {0: 1, 1: {a: 2}}
  odd_keys: {link-rate: 5}
  text: |
    two
    lines
