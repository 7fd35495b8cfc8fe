"""What `build-app` writes, what it leaves out, and what it refuses."""

import gzip
import json
import os
import shutil
import subprocess
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest
from browsers import program
from hosting import hosted

import cardgolf.frontends
from cardgolf.frontends.web.app.runtime import VERSION, runtime_files


@pytest.fixture
def unpacked(built, tmp_path):
    """The runtime, as it comes from npm."""
    (runtime,) = built.folder.glob("pyodide-*")
    folder = shutil.copytree(runtime, tmp_path / "package")
    for script in folder.glob("*.js"):
        script.rename(script.with_suffix(".mjs"))
    return folder


def archive(built):
    return ZipFile(next(built.folder.glob("app-*/python.zip")))


def test_a_plugin_that_is_not_pure_python_is_named_with_the_cause(built):
    assert sorted(built.report["left_out"]) == [
        "The plugin careless (careless) was left out: ModuleNotFoundError:"
        " No module named 'numpy'.",
        "The plugin compiled (compiled) was left out: it is not pure Python.",
        "The plugin numerical (numerical) was left out: it needs numpy, which is not pure Python.",
    ]
    assert not {"careless", "compiled", "numerical", "numpy"} & {
        name.partition("/")[0] for name in archive(built).namelist()
    }


def test_every_other_plugin_is_taken_with_its_libraries(built, plugins):
    assert built.report["games"] == list(plugins.variants)
    assert {"scannable/__init__.py", "segno/__init__.py"} <= set(archive(built).namelist())


def test_the_first_download_is_at_most_10_mb_compressed(built):
    files = [path for path in built.folder.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 10_000_000


def test_a_build_holds_no_path_of_the_machine_that_made_it(built):
    here = str(Path(cardgolf.frontends.__file__).parents[2]).encode()
    zipped = archive(built)
    assert [name for name in zipped.namelist() if here in zipped.read(name)] == []
    assert [name for name in zipped.namelist() if "direct_url" in name or ".pth" in name] == []


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(built):
    for icon in json.loads((built.folder / "manifest.json").read_bytes())["icons"]:
        header = (built.folder / icon["src"]).read_bytes()[16:24]
        assert f"{int.from_bytes(header[:4])}x{int.from_bytes(header[4:])}" == icon["sizes"]


def test_a_new_build_replaces_the_old_one_and_keeps_the_files_beside_it(
    built, unpacked, cli, tmp_path, monkeypatch
):
    folder = shutil.copytree(built.folder, tmp_path / "site")
    (old,) = folder.glob("app-*")
    (folder / "CNAME").write_text("cards.example")
    monkeypatch.setenv("PATH", "")
    cli("build-app", folder, "--pyodide", unpacked)
    (new,) = folder.glob("app-*")
    assert new != old and new.name in (folder / "index.html").read_text()
    assert (folder / "CNAME").read_text() == "cards.example"

    cli("build-app", tmp_path / "again", "--pyodide", unpacked)
    assert (tmp_path / "again" / new.name).is_dir(), "the same sources must make the same build"


@pytest.mark.parametrize("target", ["", "index.html"])
def test_a_folder_or_file_that_it_did_not_make_is_left_alone(cli, tmp_path, target):
    (tmp_path / "index.html").write_text("mine")
    assert "was not made by build-app" in cli("build-app", tmp_path / target, status=2).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"index.html": "mine"}


def test_a_runtime_with_another_hash_is_refused(unpacked, cli, tmp_path):
    with (unpacked / "pyodide.asm.wasm").open("ab") as file:
        file.write(b"\0")
    error = cli("build-app", tmp_path / "site", "--pyodide", unpacked, status=2).stderr
    assert "pyodide.asm.wasm" in error and "hash" in error
    assert not (tmp_path / "site").exists()


def test_a_folder_that_is_no_runtime_is_refused(cli, tmp_path):
    error = cli("build-app", tmp_path / "site", "--pyodide", tmp_path, status=2).stderr
    assert "it has no pyodide.mjs" in error


def test_with_no_npm_the_error_says_how_to_do_without(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    error = cli("build-app", tmp_path / "site", status=2).stderr
    assert "npm, which is not installed" in error and "--pyodide FOLDER" in error


def test_with_no_network_the_error_says_how_to_do_without(built, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "empty"))
    error = cli("build-app", tmp_path / "site", status=2).stderr
    assert "npm could not fetch" in error and "--pyodide FOLDER" in error
    assert not (tmp_path / "site").exists()


def test_the_runtime_is_fetched_past_a_stale_list_of_versions_and_then_needs_no_network(
    unpacked, tmp_path, monkeypatch
):
    def publish(version):
        dist = {"tarball": f"{registry.url}/runtime.tgz"}
        versions = {version: {"name": "pyodide", "version": version, "dist": dist}}
        listed = {"name": "pyodide", "dist-tags": {"latest": version}, "versions": versions}
        (registry.folder / "pyodide").write_text(json.dumps(listed))

    (unpacked / "package.json").write_text(json.dumps({"name": "pyodide", "version": VERSION}))
    with tarfile.open(tmp_path / "runtime.tgz", "w:gz", compresslevel=1) as packed:
        packed.add(unpacked, "package")
    with hosted(tmp_path) as registry:
        monkeypatch.setenv("npm_config_registry", f"{registry.url}/")
        monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "cache"))
        publish("0.1.0")
        os.utime(tmp_path / "pyodide", (0, 0))
        subprocess.run([program("npm"), "pack", "pyodide@0.1.0"], cwd=tmp_path, check=True)
        publish(VERSION)
        assert runtime_files(None) == runtime_files(unpacked)
    assert runtime_files(None) == runtime_files(unpacked)


def test_the_runtime_keeps_ios_off_the_call_that_crashes_it(unpacked):
    source = (unpacked / "pyodide.asm.mjs").read_text(encoding="utf-8")
    guard = source.partition("function getPyEMTrampolinePtr")[2].partition("TrampolineModule")[0]
    assert "iPhone" in guard and "navigator.maxTouchPoints" in guard
