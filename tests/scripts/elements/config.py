"""Config gives YAML's values the types that PyYAML gives them."""

import os
import sys

from ns.utils.config import Config

sys.argv[1:] = ["--config", "absent.yml"]
try:
    Config()
except FileNotFoundError:
    print("not found, and can be tried again")

os.environ["config_file"] = "data/config.yml"
params = Config().params
print(Config() is Config(), Config.args.config, params.links[1].rate)
for name, value in params._asdict().items():
    print(name, repr(value))
print(Config.namedtuple_from_dict({"b": ({"c": 1},), "a": {"class": 2}}))
