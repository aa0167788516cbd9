import ast
import functools
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import adafruit_display_text
import adafruit_displayio_layout
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from klondike.coach import catalogue
from klondike.data import Section
from klondike.device.boards import ADD_ONS, PROFILES, WAVESHARE
from klondike.view.layouts import LAYOUTS
from klondike_pc import UserError, bundle, drives, install
from klondike_pc.cli import main
from klondike_pc.compiler import compile_mpy
from klondike_pc.shorten.text import _FormatCalls, untyped
from klondike_pc.slim import slim
from tools import ROOT

BOOT_OUT = (
    "Adafruit CircuitPython {} on 2026-05-01; Raspberry Pi Pico with rp2040\r\nBoard ID:{}\r\n"
)
cached_build = functools.cache(bundle.build)
cached_modules = functools.cache(bundle.shortened_modules)
FEW = ("klondike/__init__.py", "klondike/device/boards.py", "klondike/settings.example.toml")


@pytest.fixture
def drive(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "build", cached_build)
    monkeypatch.setattr(bundle, "shortened_modules", cached_modules)
    monkeypatch.setattr("os.sync", lambda: None, raising=False)
    folder = tmp_path / "CIRCUITPY"
    folder.mkdir()
    (folder / "boot_out.txt").write_text(BOOT_OUT.format("10.2.1", "raspberry_pi_pico"))
    (folder / "code.py").write_text("print('mine')")
    (folder / "settings.toml").write_text("MINE = 1")
    return folder


@pytest.fixture
def few_files(drive, monkeypatch):
    """A game of a few files, for the tests that install it again and again."""
    few = {name: bundle.sources()[name] for name in (*FEW, *bundle.ROOT_FILES)}
    monkeypatch.setattr(bundle, "sources", lambda: few)
    monkeypatch.setattr(bundle, "build", functools.cache(cached_build.__wrapped__))
    monkeypatch.setattr(bundle, "shortened_modules", lambda callers=(): {})


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def mount(monkeypatch, *folders):
    partitions = [SimpleNamespace(mountpoint=str(folder)) for folder in folders]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: partitions)


def test_install_finds_the_drive_and_writes_code_last(drive, monkeypatch):
    written, write = [], install.write_flushed
    monkeypatch.setattr(install, "write_flushed", lambda *a: (written.append(a[0].name), write(*a)))
    mount(monkeypatch, drive.parent, drive)
    assert main(["install"]) == 0
    files = contents(drive)
    assert written[-1] == "code.py" and files["code.py"] == (ROOT / "code.py").read_bytes()
    assert files["code.py.bak"] == b"print('mine')" and files["settings.toml"] == b"MINE = 1"
    assert {data[:2] for name, data in files.items() if name.endswith(".mpy")} == {b"C\x06"}
    assert {name for name in files if name.endswith(".py")} == set(bundle.ROOT_FILES)
    assert len([name for name in files if name.startswith("lib/")]) == 4
    written.clear()
    assert main(["install"]) == 0 and not written


def test_changing_form_removes_our_stale_files_and_nothing_else(drive):
    main(["install", str(drive)])
    compiled = set(contents(drive))
    others = {
        "klondike.sav": b"my game!" * 1536,
        "klondike/notes.txt": b"!",
        "lib/adafruit_display_text/x.mpy": b"?",
    }
    for name, data in others.items():
        (drive / name).write_bytes(data)
    main(["install", str(drive), "--source"])
    assert [name for name in contents(drive) if name.endswith(".mpy")] == [
        "lib/adafruit_display_text/x.mpy"
    ]
    main(["install", str(drive)])
    assert set(contents(drive)) == compiled | set(others)
    assert others.items() <= contents(drive).items()


def test_a_hand_copy_is_replaced_and_its_edits_are_kept(drive):
    shutil.copytree(
        ROOT / "klondike", drive / "klondike", ignore=shutil.ignore_patterns("__pycache__")
    )
    (drive / "klondike/device/boards.py").write_text("# mine")
    (drive / "code.py.bak").write_text("older")
    main(["install", str(drive)])
    files = contents(drive)
    assert files["klondike/device/boards.py.bak"] == b"# mine"
    assert (files["code.py.bak"], files["code.py.bak2"]) == (b"older", b"print('mine')")
    assert {name for name in files if name.endswith(".py")} == {
        "code.py",
        "boot.py",
        "safemode.py",
        "klondike/interfaces.py",
    }


@pytest.mark.usefixtures("few_files")
def test_a_manifest_cannot_name_files_outside_the_game(drive):
    (drive / "klondike").mkdir()
    digest = install._digest(b"MINE = 1")
    (drive / install.MANIFEST).write_text(
        f"{digest} settings.toml\n{digest} klondike/../settings.toml\n"
    )
    main(["install", str(drive)])
    assert (drive / "settings.toml").read_text() == "MINE = 1"


def test_a_checkout_is_never_installed_over(drive, capsys):
    (drive / "klondike_pc").mkdir()
    before = contents(drive)
    assert main(["install", str(drive)]) == 2 and contents(drive) == before
    assert "own source" in capsys.readouterr().err


@pytest.mark.usefixtures("few_files")
@pytest.mark.parametrize("length", [0, 12288, 200_000])
def test_a_save_file_that_is_too_short_for_the_board_grows_and_keeps_its_games(drive, length):
    (drive / "boot_out.txt").write_text(BOOT_OUT.format("10.2.1", "pybadge"))
    (drive / "klondike.sav").write_bytes(saves := b"game" * (length // 4))
    main(["install", str(drive)])
    assert (drive / "klondike.sav").read_bytes() == saves.ljust(405_504, b"\xff")


@pytest.mark.usefixtures("few_files")
@pytest.mark.parametrize("first, then", [([], []), ([], ["--source"]), (["--source"], [])])
@pytest.mark.parametrize("cut_at", ["__init__", "klondike.sav", "code.py"])
def test_a_rerun_after_an_interruption_ends_as_a_clean_install(
    drive, monkeypatch, first, then, cut_at
):
    clean = shutil.copytree(drive, drive.with_name("clean"))
    main(["install", str(clean), *then])

    def write(path, data):
        if path.name.startswith(cut_at) or (cut_at == "klondike.sav" and len(data) == 12288):
            path.write_bytes(data[:40].ljust(len(data), b"\0"))
            raise KeyboardInterrupt
        path.write_bytes(data)

    with monkeypatch.context() as patch:
        patch.setattr("klondike_pc.install.write_flushed", write)
        patch.setattr("klondike_pc.files.write_flushed", write)
        assert main(["install", str(drive), *first]) == 130
    assert main(["install", str(drive), *then]) == 0 and contents(drive) == contents(clean)


@pytest.mark.usefixtures("few_files")
@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("steps", range(0, 17, 2))
def test_an_older_version_goes_whole_and_never_runs_mixed(drive, monkeypatch, by_hand, steps):
    (drive / "code.py").unlink()
    clean = shutil.copytree(drive, drive.with_name("clean"))
    main(["install", str(clean)])
    old = dict.fromkeys(("klondike/core.mpy", "klondike/a/b/c.bin", "klondike/__init__.mpy"), b"1")
    old["code.py"] = (clean / "code.py").read_bytes()
    for name, data in old.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(data)
    listing = drive.with_name("released.txt") if by_hand else drive / install.MANIFEST
    listing.write_text("".join(f"{install._digest(data)} {name}\n" for name, data in old.items()))
    if by_hand:
        monkeypatch.setattr(install, "_FIRST_RELEASE", listing)
    before, left = contents(drive), iter(range(steps))

    def until_cut(action):
        def act(path, *arguments, **options):
            if not options and next(left, None) is None:
                raise KeyboardInterrupt
            action(path, *arguments, **options)

        return act

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", until_cut(Path.unlink))
        patch.setattr(install, "write_flushed", until_cut(install.write_flushed))
        main(["install", str(drive)])
    assert "code.py" not in contents(drive) or contents(drive) in (before, contents(clean))
    assert main(["install", str(drive)]) == 0 and contents(drive) == contents(clean)
    assert not (drive / "klondike/a").exists()


@pytest.mark.usefixtures("few_files")
def test_the_files_that_macos_adds_never_pile_up(drive, monkeypatch):
    most = []

    def write(path, data):
        path.write_bytes(data)
        for place in (path, *list(path.relative_to(drive).parents)[:-1]):
            (drive / place).with_name("._" + place.name).write_bytes(bytes(4096))
        most.append(len(list(drive.rglob("._*"))))

    (drive / "._notes.txt").write_text("not ours")
    monkeypatch.setattr("klondike_pc.install.write_flushed", write)
    monkeypatch.setattr("klondike_pc.files.write_flushed", write)
    assert main(["install", str(drive)]) == 0
    assert list(drive.rglob("._*")) == [drive / "._notes.txt"] and max(most) <= 5


@pytest.mark.parametrize("chip, status", [("rp2040", 0), ("rp2350a", 2)])
@pytest.mark.usefixtures("few_files")
def test_9_2_0_is_refused_on_an_rp2350_and_warned_of_elsewhere(drive, capsys, chip, status):
    text = BOOT_OUT.format("9.2.0", "raspberry_pi_pico").replace("rp2040", chip)
    (drive / "boot_out.txt").write_text(text)
    assert main(["install", str(drive)]) == status and "9.2.1" in "".join(capsys.readouterr())


@pytest.mark.usefixtures("few_files")
def test_without_mpy_cross_the_installer_names_the_ways_out(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    assert main(["install", str(tmp_path)]) == 2 and "--source" in capsys.readouterr().err
    assert main(["install", str(tmp_path), "--source"]) == 0


@pytest.mark.usefixtures("few_files")
def test_wiring_that_cannot_work_is_not_called_a_success(drive, capsys):
    shutil.copy(Path(__file__).parent / "data/settings/no-cs.toml", drive / "settings.toml")
    main(["install", str(drive)])
    said = capsys.readouterr().out
    assert "KLONDIKE_DC: GP15 is also KLONDIKE_PIEZO" in said and "will not start" in said


@pytest.mark.usefixtures("few_files")
def test_a_plain_folder_will_do(drive):
    assert main(["install", str(drive.parent / "out")]) == 0
    assert (drive.parent / "out" / "klondike.sav").stat().st_size == 12288


@pytest.mark.parametrize(
    "trouble",
    [
        "no CIRCUITPY",
        "name the one",
        "too full",
        "read-only",
        "too old",
        "no profile",
        "in the way",
        "cannot run",
        "no drive or",
    ],
)
@pytest.mark.usefixtures("few_files")
def test_trouble_is_named_and_nothing_changes(drive, monkeypatch, capsys, trouble):
    arguments = ["install", str(drive)]
    if trouble in ("no CIRCUITPY", "name the one"):
        mount(monkeypatch, *([drive, drive.with_name("CIRCUITPY1")] if "one" in trouble else []))
        arguments.pop()
    elif trouble == "too full":
        monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=30_000))
    elif trouble == "read-only":
        monkeypatch.setattr("os.access", lambda *_: False)
    elif trouble == "too old":
        (drive / "boot_out.txt").write_text(BOOT_OUT.format("9.1.4", "raspberry_pi_pico"))
    elif trouble == "no profile":
        (drive / "boot_out.txt").write_text(BOOT_OUT.format("9.2.9", "toaster"))
    elif trouble == "in the way":
        (drive / "klondike").write_text("")
    elif trouble == "cannot run":
        arguments += ["--mpy-cross", str(drive / "absent")]
    else:
        arguments[1] += "2"
    before = contents(drive.parent)
    assert main(arguments) == 2
    assert trouble in capsys.readouterr().err and contents(drive.parent) == before


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_boot_out_reads_however_it_was_saved(drive, encoding):
    (drive / "boot_out.txt").write_text(
        BOOT_OUT.format("9.2.0-rc.1", " RASPBERRY_PI_PICO "), encoding
    )
    assert drives.read_firmware(drive) == drives.Firmware((9, 2, 0), "raspberry_pi_pico")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(), st.booleans())
def test_fuzzed_boot_out_gives_the_version_or_a_clear_error(drive, junk, named):
    (drive / "boot_out.txt").write_bytes(b"CircuitPython 10.0 " * named + junk)
    try:
        assert drives.read_firmware(drive).version[:2] == (10, 0)
    except UserError as error:
        assert not named and "no CircuitPython version" in str(error)


def test_the_libraries_are_pinned_alike_for_circup_and_for_pip():
    pins = [
        line for line in (ROOT / "lib/requirements.txt").read_text().splitlines() if "==" in line
    ]
    assert len(pins) == 2 and all(
        f'"{pin}"' in (ROOT / "pyproject.toml").read_text() for pin in pins
    )


def test_a_wheel_plays_and_installs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-I", "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    assert not (tmp_path / "site" / "code.py").exists()
    for arguments in (["play", "--keys", "b"], ["install", "out", "--source"]):
        program = (
            f"import klondike_pc.cli as c; assert 'site' in c.__file__; exit(c.main({arguments}))"
        )
        subprocess.run([sys.executable, "-c", program], cwd=tmp_path / "site", check=True)
    assert contents(tmp_path / "site/out").items() >= bundle.build(as_source=True).items()


@pytest.mark.usefixtures("few_files")
@pytest.mark.parametrize("board", sorted(set(PROFILES) - set(ADD_ONS)))
def test_each_board_gets_the_save_file_that_its_chip_needs(drive, board, capsys):
    (drive / "boot_out.txt").unlink()
    assert main(["install", str(drive), "--board", board]) == 0
    slots = 97 if board in ("pybadge", "pygamer") else 1
    assert (drive / "klondike.sav").stat().st_size == (slots + 2) * 4096
    assert (drive / "settings.toml").read_text() == "MINE = 1" and board in capsys.readouterr().out


@pytest.mark.usefixtures("few_files")
def test_asking_for_the_waveshare_adds_its_one_setting_once(drive, capsys):
    for arguments in (["--board", "Waveshare"], ["--board", WAVESHARE], []):
        assert main(["install", str(drive), *arguments]) == 0
        assert f"for {WAVESHARE}" in capsys.readouterr().out
    files = contents(drive)
    assert files["settings.toml"] == f'MINE = 1\nKLONDIKE_BOARD = "{WAVESHARE}"\n'.encode()
    assert files["settings.toml.bak"] == b"MINE = 1" and "settings.toml.bak2" not in files
    assert "klondike/settings.example.toml" in files


@pytest.mark.parametrize(
    "board, text, trouble",
    [
        ("pybadge", b"", "belongs to a pybadge"),
        ("raspberry_pi_pico_w", b"KLONDIKE_BOARD = other", "sets KLONDIKE_BOARD to other"),
        ("raspberry_pi_pico2", "N = 1".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_the_waveshare_is_not_forced_on_a_drive(drive, capsys, board, text, trouble):
    (drive / "boot_out.txt").write_text(BOOT_OUT.format("10.2.1", board))
    (drive / "settings.toml").write_bytes(text)
    before = contents(drive)
    assert main(["install", str(drive), "--board", WAVESHARE]) == 2
    assert trouble in capsys.readouterr().err and contents(drive) == before


@pytest.mark.parametrize("chip, slots", [("rp2040", 1), ("samd51j19", 97)])
@pytest.mark.usefixtures("few_files")
def test_settings_admit_an_unknown_board_and_their_mistakes_are_told(drive, capsys, chip, slots):
    (drive / "boot_out.txt").write_text(BOOT_OUT.format("9.2.9", "toaster").replace("rp2040", chip))
    (drive / "settings.toml").write_text("KLONDIKE_SCK = D1\nKLONDIKE_ROTATION = 45")
    assert main(["install", str(drive)]) == 0
    assert 'KLONDIKE_ROTATION: "45" is not' in capsys.readouterr().out
    assert (drive / "klondike.sav").stat().st_size == (slots + 2) * 4096


# CircuitPython formats 1,016 sectors with one for booting, three of FAT and 32 for the root
# folder, and makes each of the rest a cluster.
SMALL_DRIVE = 980
FIRMWARES_OWN = 4  # boot_out.txt, .fseventsd, sd and sd/placeholder.txt
USERS_OWN = 12  # a settings.toml twice as long as the example, and what Windows adds


def clusters_used(folder):
    """A folder lists itself, its parent, and each name: once short, and in pieces of 13 letters."""
    used = 0
    for path in folder.rglob("*"):
        names = [len(child.name) for child in path.iterdir()] if path.is_dir() else None
        size = 32 * (2 + sum(1 + -(-n // 13) for n in names)) if names else path.stat().st_size
        used += -(-size // 512)
    return used


def test_a_copy_by_hand_fits_a_picos_drive(tmp_path):
    picos_drive = 2009  # of 2,048 sectors, as above but with six of FAT
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "klondike", tmp_path / "klondike", ignore=ignored)
    for name in bundle.ROOT_FILES:
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / install.SAVE_FILE).write_bytes(bytes(12288))
    for library in (adafruit_display_text, adafruit_displayio_layout):
        folder = tmp_path / "lib" / library.__name__
        shutil.copytree(library.__path__[0], folder, ignore=ignored)
        for path in list(folder.rglob("*.py")):  # as the bundle has them
            path.with_suffix(".mpy").write_bytes(compile_mpy(path.stem, path.read_text("utf-8")))
            path.unlink()
    assert clusters_used(tmp_path) <= picos_drive - FIRMWARES_OWN - USERS_OWN


@pytest.fixture
def picopad(drive):
    for path in drive.iterdir():
        path.unlink()
    return drive


@pytest.mark.parametrize("as_source", [False, True], ids=["mpy", "source"])
def test_the_install_fits_a_picopads_drive_at_every_moment(picopad, monkeypatch, capsys, as_source):
    install.install(picopad, "pajenicko_picopad", as_source, None)
    used, installed = clusters_used(picopad), contents(picopad)
    assert used <= SMALL_DRIVE - FIRMWARES_OWN - USERS_OWN
    assert ("left out" in capsys.readouterr().out) == as_source
    wanted = [name for name in bundle.sources() if "/data/" in name or "/games/" in name]
    stems = {name.rpartition(".")[0] for name in installed}
    assert all(name.rpartition(".")[0] in stems for name in wanted) != as_source

    # An update needs no more room, although it writes a second manifest.
    older = {name: b"?" + data[1:] for name, data in installed.items() if "/view/" in name}
    for name, data in older.items():
        (picopad / name).write_bytes(data)
    with (picopad / install.MANIFEST).open("a") as manifest:
        manifest.writelines(f"{install._digest(data)} {name}\n" for name, data in older.items())
    peaks = []
    monkeypatch.setattr(
        install,
        "write_flushed",
        lambda path, data: (path.write_bytes(data), peaks.append(clusters_used(picopad))),
    )
    install.install(picopad, "pajenicko_picopad", as_source, None)
    assert contents(picopad) == installed and max(peaks) == used


def test_a_small_drive_keeps_its_owners_safemode_file(picopad):
    (picopad / "safemode.py").write_text("print('mine')")
    install.install(picopad, "pajenicko_picopad", False, None)
    assert (picopad / "safemode.py").read_text() == "print('mine')"


def test_a_small_drives_data_reads_the_same(picopad, monkeypatch):
    def read(folder):
        monkeypatch.setattr("klondike.data.FOLDER", f"{folder}/")
        sections = {
            (name, line): [
                (key, [part.strip() for part in value.split("//")])
                for key, value in Section(name, line[1:-1]).items()
            ]
            for name in (path.relative_to(data).as_posix() for path in data.rglob("*.txt"))
            for line in (data / name).read_text("utf-8").splitlines()
            if line.startswith("[")
        }
        deals = [catalogue.read_block(f"{folder}/deals/klondike.bin", n)[1] for n in range(500)]
        return sections, {size: vars(layout) for size, layout in LAYOUTS.items()}, deals

    data = ROOT / "klondike" / "data"
    install.install(picopad, "raspberry_pi_pico_w", False, None)
    assert read(picopad / "klondike" / "data") == read(data)


def test_slimmed_source_is_the_same_program_on_the_same_lines():
    def does_nothing(node):
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        return is_text or isinstance(node, ast.Pass)

    def statements(source):
        tree = _FormatCalls().visit(untyped(ast.parse(source)))
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.stmt) and hasattr(node, "body"):
                node.body = [each for each in node.body if not does_nothing(each)]
        return ast.dump(tree), [
            node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)
        ]

    tricky = b'def f():\n    """Only."""\nif f:  # why\n    TEXT = """a\n    # b\n"""\n'
    sources = [data for name, data in cached_build(True).items() if name.endswith(".py")]
    for source in (tricky, *sources):
        assert statements(slim(source)) == statements(source)
    assert b"why" not in slim(tricky) and b"Only" not in slim(tricky)
