"""Builds one binary for this machine, and packs it for npm, for PyPI and as an archive."""

import argparse
import hashlib
import json
import os
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any

from notices import write_notices
from tools import ROOT, VENV_PROGRAMS, output_of

NAME = "kalah-lab"
SOURCES = ROOT / "packaging"
WORK = ROOT / "target" / "packaging"
# What every package holds besides the binary.
CONTENTS = WORK / "contents"
TARGETS: dict[str, str] = json.loads((SOURCES / "npm" / "platforms.json").read_text(encoding="utf-8"))
COMPLETIONS = {
    "bash": f"{NAME}.bash",
    "zsh": f"_{NAME}",
    "fish": f"{NAME}.fish",
    "elvish": f"{NAME}.elv",
    "powershell": f"_{NAME}.ps1",
}


def our_crate() -> dict[str, Any]:
    """Cargo.toml has the one version number."""
    metadata = json.loads(output_of("cargo", "metadata", "--no-deps", "--format-version=1"))
    crate: dict[str, Any] = metadata["packages"][0]
    return crate


def this_platform() -> str:
    host = output_of("rustc", "--print=host-tuple")
    for platform, target in TARGETS.items():
        if target == host:
            return platform
    raise SystemExit(f"error: there are no packages for {host}; use cargo install --locked --path .")


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def gather_contents(target: str) -> None:
    emptied(CONTENTS)
    shutil.copy(ROOT / "LICENSE", CONTENTS)
    shutil.copy(SOURCES / "README.md", CONTENTS)
    write_notices(target, CONTENTS)


def install_tools() -> Path:
    """Gives the folder of their programs."""
    environment = WORK / "python"
    output_of(sys.executable, "-m", "venv", environment)
    programs = environment / VENV_PROGRAMS
    output_of(programs / "pip", "install", "--quiet", "--requirement", SOURCES / "requirements.txt")
    return programs


def build_wheel(target: str) -> Path:
    tools = install_tools()
    project = shutil.copytree(CONTENTS, emptied(WORK / "wheel"), dirs_exist_ok=True)
    shutil.copy(SOURCES / "pyproject.toml", project)

    # With its C library inside, it runs on any Linux, and on Windows without Visual C++'s runtime.
    # The builder's own flags, such as target-cpu, would make it run on fewer machines.
    os.environ["CARGO_ENCODED_RUSTFLAGS"] = "-Ctarget-feature=+crt-static"
    flags = ["--release", "--locked", f"--target={target}", "--out=."]
    if "linux" in target:
        flags += ["--auditwheel=skip", "--compatibility=manylinux_2_17"]
    output_of(tools / "maturin", "build", *flags, folder=project)
    if "linux" in target:
        # maturin gives this tag only to what is built with musl.
        tag = f"--platform-tag=+musllinux_1_1_{target.split('-')[0]}"
        output_of(tools / "wheel", "tags", "--remove", tag, *project.glob("*.whl"))
    return next(project.glob("*.whl"))


def binary_from(wheel: Path) -> Path:
    """So that all packages have the very same one."""
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if "/scripts/" in name)
        binary = Path(archive.extract(name, emptied(WORK / "binary")))
    binary.chmod(0o755)
    return binary


def folder_with(binary: Path, name: str) -> Path:
    folder = shutil.copytree(CONTENTS, emptied(WORK / name), dirs_exist_ok=True)
    shutil.copy(binary, folder)
    return folder


def pack_archive(binary: Path, target: str, version: str, out: Path) -> None:
    folder = folder_with(binary, f"{NAME}-{version}-{target}")
    completions = emptied(folder / "completions")
    for shell, file in COMPLETIONS.items():
        script = output_of(binary, "completions", shell)
        (completions / file).write_bytes(f"{script}\n".encode())
    kind = "zip" if "windows" in target else "gztar"
    shutil.make_archive(str(out / folder.name), kind, WORK, folder.name)


def pack_for_npm(folder: Path, manifest: dict[str, Any], crate: dict[str, Any], out: Path) -> None:
    shared = {key: crate[key] for key in ("version", "description", "license", "keywords", "repository") if crate[key]}
    (folder / "package.json").write_text(json.dumps(manifest | shared, indent=2), encoding="utf-8")
    output_of("npm", "pack", "--silent", f"--pack-destination={out}", folder=folder)


def pack_platform(binary: Path, platform: str, crate: dict[str, Any], out: Path) -> None:
    system, processor = platform.split("-")
    # Yarn would otherwise keep the binary in a zip file, where it cannot run.
    manifest = {"name": f"@{NAME}/{platform}", "os": [system], "cpu": [processor], "preferUnplugged": True}
    pack_for_npm(folder_with(binary, "platform"), manifest, crate, out)


def pack_launcher(crate: dict[str, Any], out: Path) -> None:
    """It names only the platforms in `out`, so that npm looks for no package that we did not make."""
    folder = shutil.copytree(SOURCES / "npm", emptied(WORK / "launcher"), dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder)
    shutil.copy(SOURCES / "README.md", folder)
    version = crate["version"]
    packed = [platform for platform in TARGETS if (out / f"{NAME}-{platform}-{version}.tgz").is_file()]
    manifest = json.loads((folder / "package.json").read_text(encoding="utf-8"))
    manifest["optionalDependencies"] = {f"@{NAME}/{platform}": version for platform in packed}
    pack_for_npm(folder, manifest, crate, out)


def write_checksums(out: Path) -> None:
    packages = [path for path in sorted(out.glob("kalah[-_]lab-*")) if path.is_file()]
    lines = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in packages]
    (out / "SHA256SUMS").write_bytes("".join(lines).encode())
    print(*packages, sep="\n")


def pack_this_machine(crate: dict[str, Any], out: Path) -> None:
    platform = this_platform()
    target = TARGETS[platform]
    gather_contents(target)
    wheel = build_wheel(target)
    shutil.copy(wheel, out)
    binary = binary_from(wheel)
    pack_archive(binary, target, crate["version"], out)
    pack_platform(binary, platform, crate, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--join", action="store_true", help="only join the packages that other machines put there")
    arguments = parser.parse_args()
    out = arguments.folder.resolve()
    out.mkdir(parents=True, exist_ok=True)

    crate = our_crate()
    if not arguments.join:
        pack_this_machine(crate, out)
    pack_launcher(crate, out)
    write_checksums(out)


if __name__ == "__main__":
    main()
