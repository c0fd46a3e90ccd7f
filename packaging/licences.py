#!/usr/bin/env python3
"""Prints the licences of the crates that nomicd is built from. A text that several share stands once."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

NOTICE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense|ofl)(?!.*\.rs$)", re.IGNORECASE)


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def crates():
    """Those for the build count too, since some carry C and C++ that is linked in."""
    host = output("rustc", "--print", "host-tuple").strip()
    known = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", host))
    tree = output("cargo", "tree", "--locked", "--edges=normal,build", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [it for it in known["packages"] if it["source"] and (it["name"], "v" + it["version"]) in used]


holders = defaultdict(list)
for crate in crates():
    name = f"{crate['name']} {crate['version']}"
    print(f"{name}: {crate['license']}")
    for path in sorted(Path(crate["manifest_path"]).parent.rglob("*")):
        if NOTICE.match(path.name) and path.is_file():
            holders[path.read_text(encoding="utf-8", errors="replace").strip()].append(name)
for text, names in holders.items():
    print("", "=" * 78, *dict.fromkeys(names), "", text, sep="\n")
