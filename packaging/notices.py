"""The licences of all that is linked into the binary."""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any

from tools import output_of

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80
GLIBC_NOTICES = (Path("/usr/share/doc/libc6/copyright"), Path("/usr/share/common-licenses/LGPL-2.1"))


def linked_crates(target: str) -> list[dict[str, Any]]:
    """Without macros and build scripts, which run only in the compiler."""
    edges = "--edges=normal,no-proc-macro"
    tree = output_of("cargo", "tree", "--locked", f"--target={target}", edges, "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output_of("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}")
    crates = json.loads(metadata)["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], f"v{crate['version']}") in linked]


def licence_texts(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    files = [path for path in sorted(folder.iterdir()) if path.is_file() and LICENCE_FILE.match(path.name)]
    if not files:
        authors = ", ".join(crate["authors"]) or f"The authors of {crate['name']}"
        return [f"{authors}. The crate has no licence file. Its licence is {crate['license']}."]
    return [path.read_text(encoding="utf-8").strip() for path in files]


def glibc_section() -> str:
    """The Linux binary has the C library inside it."""
    if not all(path.is_file() for path in GLIBC_NOTICES):
        raise SystemExit(f"error: {GLIBC_NOTICES[0]} is missing; build the Linux packages on Debian or Ubuntu")
    version = output_of("dpkg-query", "--show", "--showformat=${Version}\n", "libc6-dev").split()[0]
    heading = f"The GNU C Library {version} (LGPL-2.1-or-later)"
    relinking = "To link with another version of it, run scripts/package.sh in the source of kalah-lab."
    texts = [path.read_text(encoding="utf-8") for path in GLIBC_NOTICES]
    return "\n\n".join([heading, relinking, *texts])


def write_notices(target: str, folder: Path) -> None:
    users_by_text = defaultdict(list)
    for crate in linked_crates(target):
        for text in licence_texts(crate):
            users_by_text[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    sections = ["\n".join(users) + f"\n\n{text}" for text, users in users_by_text.items()]
    if "linux" in target:
        sections.append(glibc_section())
    notices = "".join(f"{RULE}\n{section}\n\n" for section in sections)
    (folder / "THIRD-PARTY-LICENSES.txt").write_text(notices, encoding="utf-8")

    toolchain = Path(output_of("rustc", "--print=sysroot"))
    shutil.copy(toolchain / "share/doc/rust/COPYRIGHT-library.html", folder / "RUST-LICENSES.html")
