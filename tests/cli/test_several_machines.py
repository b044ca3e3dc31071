"""Parts that are merged, and ranks that share a fit, against one process."""
import os
import pathlib
import shlex
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest

RANDOM = np.random.default_rng(3)
OPTIONS = ["--layout", "ncxy", "--modes", "3", "--bias", "--ridge", "1e-4"]


@pytest.fixture
def whole(oplearn):
    x = RANDOM.standard_normal((23, 2, 8, 10))
    np.save("x.npy", x + 100)
    np.save("y.npy", np.roll(x, 1, axis=2) + 0.1 * RANDOM.standard_normal(x.shape))
    oplearn("fit", "x.npy", "y.npy", *OPTIONS, "-o", "whole.npz")
    return "whole.npz"


def assert_same_model(path, expected):
    with np.load(path) as model, np.load(expected) as other:
        np.testing.assert_allclose(model["multiplier"], other["multiplier"], atol=1e-11)
        np.testing.assert_allclose(model["bias"], other["bias"], atol=1e-9)


def fit_part(oplearn, samples, path, options=OPTIONS):
    oplearn("fit", f"x.npy[{samples}]", f"y.npy[{samples}]", *options, "--partial", "-o", path)


def test_merged_parts_equal_one_fit(oplearn, whole):
    for name, samples in {"a": ":1", "b": "1:15", "c": "15:"}.items():
        fit_part(oplearn, samples, f"{name}.npz")
    oplearn("merge", "a.npz", "b.npz", "--partial", "-o", "ab.npz")
    assert oplearn.json("info", "ab.npz")["training"]["samples"] == 15
    oplearn("merge", "c.npz", "ab.npz", "-o", "m.npz")
    assert_same_model("m.npz", whole)
    oplearn("check", "m.npz", "x.npy", "y.npy")


def test_merge_can_choose_the_bias_and_ridge(oplearn, whole):
    fit_part(oplearn, ":9", "a.npz", OPTIONS[:4])
    fit_part(oplearn, "9:", "b.npz", [*OPTIONS[:4], "--ridge", "5", "--bound", "0.1"])
    oplearn("merge", "a.npz", "b.npz", *OPTIONS[4:], "--bound", "inf", "-o", "m.npz")
    assert_same_model("m.npz", whole)


def test_parts_of_mixed_precision_pass_the_check(oplearn, whole):
    for name in ("x.npy", "y.npy"):
        np.save(name, np.load(name).astype(np.float32))
    fit_part(oplearn, ":9", "a.npz", [*OPTIONS, "--precision", "double", "--rcond", "0"])
    fit_part(oplearn, "9:", "b.npz", [*OPTIONS, "--rcond", "0"])
    assert oplearn.json("merge", "a.npz", "b.npz", "-o", "m.npz")["rcond"] == 0
    oplearn("check", "m.npz", "x.npy", "y.npy")


@pytest.mark.parametrize("samples, options, words", [
    ("9:", ["--modes", "2"], "--modes"), ("9:, :, 1:", [], "one grid"), ("9:, :1", [], "1 channels"),
    ("9:", ["--points", "centered"], "--points"), ("9:", ["--ridge", "1"], "--ridge"),
])
def test_parts_that_do_not_match_are_refused(oplearn, whole, samples, options, words):
    fit_part(oplearn, ":9", "a.npz")
    fit_part(oplearn, samples, "b.npz", OPTIONS + options)
    message = oplearn.error("merge", "a.npz", "b.npz", "-o", "m.npz")
    assert "b.npz does not match a.npz" in message and words in message
    assert not os.path.exists("m.npz")


def test_parts_and_models_are_not_mistaken_for_each_other(oplearn, whole):
    fit_part(oplearn, ":", "a.npz")
    assert "fit --partial" in oplearn.error("merge", whole, "-o", "m.npz")
    assert "oplearn merge" in oplearn.error("eval", "a.npz", "x.npy", "y.npy")
    assert "twice" in oplearn.error("merge", "a.npz", "./a.npz", "-o", "m.npz")


@pytest.fixture
def mpirun(oplearn):
    program = pathlib.Path(oplearn.path).with_name("oplearn-mpi")
    if not shutil.which("mpirun") or program.read_bytes().startswith(b"#!"):
        pytest.skip("built without MPI")
    # Ranks talk through shared memory only. Open MPI keeps memory at exit, which is not ours to free.
    environment = {**os.environ, "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader", "OMPI_MCA_osc": "sm",
                   "OMPI_MCA_odls_base_sigkill_timeout": "0", "ASAN_OPTIONS": "detect_leaks=0"}
    if os.geteuid() == 0:
        environment.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")

    def start(ranks, *arguments, launch=()):
        """`ranks` is a count, or the folder of each rank."""
        if isinstance(ranks, int):
            words = ["-n", str(ranks)]
        else:
            # Open MPI 5.0.7 crashes on its own way to give each rank a folder.
            enter = f'folders=({shlex.join(ranks)}); cd "${{folders[OMPI_COMM_WORLD_RANK]}}" && exec "$@"'
            words = ["-n", str(len(ranks)), "bash", "-c", enter, "-"]
        return subprocess.Popen(["mpirun", "--oversubscribe", *launch, *words, program, "fit", *arguments],
                                env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def run(ranks, *arguments, code=0, launch=()):
        process = start(ranks, *arguments, launch=launch)
        try:
            output, errors = process.communicate(timeout=120)
        finally:
            process.terminate()
        assert process.returncode == code, output + errors
        return subprocess.CompletedProcess(process.args, code, output, errors)
    run.start = start
    return run


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_ranks_give_the_model_of_one_process(mpirun, whole, ranks):
    assert mpirun(ranks, "x.npy", "y.npy", *OPTIONS, "-o", "m.npz").stdout.count("samples   23") == 1
    assert_same_model("m.npz", whole)


@pytest.mark.parametrize("options", [["--basis", "pca", "--modes", "6"], ["--modes", "3", "--bias"]])
def test_ranks_agree_on_units_and_offsets(oplearn, mpirun, whole, options):
    for name in "x.npy", "y.npy":
        np.save(name, (np.load(name) + 1e6) * np.array([1e4, 1e-2])[:, None, None])
    arguments = ["x.npy", "y.npy", "--layout", "ncxy", *options, "-o"]
    oplearn("fit", *arguments, "one.npz")
    mpirun(3, *arguments, "three.npz")
    for name in "one", "three":
        oplearn("predict", f"{name}.npz", "x.npy", "-o", f"{name}.npy")
    np.testing.assert_allclose(np.load("three.npy"), np.load("one.npy"), rtol=1e-12)
    errors = [oplearn.json("info", path)["training"]["mse"] for path in ("one.npz", "three.npz")]
    assert errors[0] == pytest.approx(errors[1])


@pytest.mark.parametrize("samples", [":1", ":6"])
def test_ranks_choose_the_smoothing_of_one_process(oplearn, mpirun, samples):
    x, noise = np.random.default_rng(0).standard_normal((2, 6, 400))
    np.savez("d.npz", x=x, y=np.roll(x, 2, axis=1) + 0.5 * noise)
    arguments = [f"d.npz:x[{samples}]", f"d.npz:y[{samples}]", "--smooth", "auto", "-o"]
    reach = oplearn.json("fit", *arguments, "one.npz")["smooth"]
    assert f"smooth {reach}\n" in mpirun(3, *arguments, "three.npz").stdout
    np.testing.assert_allclose(np.load("three.npz")["multiplier"], np.load("one.npz")["multiplier"], atol=1e-11)


def test_more_ranks_than_samples(oplearn, mpirun, whole):
    oplearn("fit", "x.npy[:2]", "y.npy[:2]", *OPTIONS, "-o", "two.npz")
    mpirun(3, "x.npy[:2]", "y.npy[:2]", *OPTIONS, "-o", "m.npz")
    assert_same_model("m.npz", "two.npz")


@pytest.mark.parametrize("inputs, option, code, words", [
    ("nan.npy", "--bias", 1, "sample 20"), ("absent.npy", "--bias", 1, "absent.npy"), ("x.npy", "--bais", 2, "unknown"),
])
def test_a_failure_stops_every_rank_with_one_message(mpirun, whole, inputs, option, code, words):
    x = np.load("x.npy")
    x[20, 0, 0, 0] = np.nan
    np.save("nan.npy", x)
    errors = mpirun(3, inputs, "y.npy", *OPTIONS, option, "-o", "m.npz", code=code).stderr
    ours = [line for line in errors.splitlines() if line.startswith("oplearn")]
    assert len(ours) == 1 and words in ours[0]
    assert not os.path.exists("m.npz")


def test_the_help_and_usage_errors_name_this_program(mpirun):
    text = mpirun(1, "--help").stdout
    assert text.startswith("Usage: oplearn-mpi fit INPUTS") and "mpirun -n 4 oplearn-mpi fit" in text
    assert "Try 'oplearn-mpi fit --help'" in mpirun(1, "--bais", code=2).stderr


def copy_data(change):
    """The folders of three ranks. The last has its own copy, with outputs changed by `change`."""
    os.mkdir("copy")
    y = change(np.load("y.npy"))
    np.save("copy/x.npy", np.load("x.npy")[:len(y)])
    np.save("copy/y.npy", y)
    return [os.getcwd(), os.getcwd(), os.path.abspath("copy")]


def one_value_changed(sample):
    return lambda y: y + 1e-9 * (np.arange(y.size) == sample * y[0].size + 7).reshape(y.shape)


@pytest.mark.parametrize("change, options, words", [
    (lambda y: y[:22], [], "x.npy: rank 2 sees float64 (22, 2, 8, 10), but rank 0 sees float64 (23, 2, 8, 10)"),
    (one_value_changed(1), [], "y.npy: rank 2 sees other values"),
    (one_value_changed(21), ["--partial"], "y.npy: rank 2 sees other values"),
    (lambda y: y[::-1], ["--basis", "cosine"], "y.npy: rank 2 sees other values"),
])
def test_ranks_that_see_different_copies_are_refused(mpirun, whole, change, options, words):
    assert words in mpirun(copy_data(change), "x.npy", "y.npy", *OPTIONS, *options, "-o", "m.npz", code=1).stderr
    assert not os.path.exists("m.npz")


def test_ranks_that_see_different_coordinates_are_refused(mpirun, whole):
    folders = copy_data(np.copy)
    np.save("at.npy", np.linspace(0, 1, 8))
    np.save("copy/at.npy", np.linspace(0, 1, 8) ** 1.1)
    errors = mpirun(folders, "x.npy", "y.npy", *OPTIONS, "--basis", "legendre", "--coordinates", "at.npy",
                    "-o", "m.npz", code=1).stderr
    assert "rank 2 sees other axes or coordinates" in errors


FNO = ["--layout", "ncxy", "--map", "fno", "--modes", "2", "--width", "8", "--depth", "1", "--epochs", "2",
       "--parameters", "p.npy", "-o", "m.npz"]


@pytest.mark.parametrize("samples", [2, 23])
def test_ranks_share_parameters_and_missing_points(oplearn, mpirun, whole, samples):
    x, y = np.load("x.npy")[:samples], np.load("y.npy")[:samples]
    x[:, 0, :3, 2:6] = y[:, 1, 4:, :3] = np.nan
    for name, array in {"x": x, "y": y, "p": np.arange(samples)}.items():
        np.save(name, array)
    mpirun(3, "x.npy", "y.npy", *FNO)
    oplearn("predict", "m.npz", "x.npy", "--parameters", "p.npy", "-o", "z.npy")
    z = np.load("z.npy")
    np.testing.assert_array_equal(np.isnan(z), np.isnan(y))
    assert oplearn.json("info", "m.npz")["training"]["mse"] == pytest.approx(np.nanmean((z - y) ** 2), rel=1e-4)
    y[-1, 0, 0, 0] = np.nan
    np.save("y.npy", y)
    assert f"sample {samples - 1} (counting from 0) lacks 1" in mpirun(3, "x.npy", "y.npy", *FNO, code=1).stderr


@pytest.mark.parametrize("samples", [2, 23])
@pytest.mark.parametrize("inputs, layouts", [("table.npy", ["nc", "ncp"]), ("x.npy", ["ncxy", "ncx"])])
def test_ranks_code_parameters_meshes_and_gaps_as_one_process(oplearn, mpirun, whole, samples, inputs, layouts):
    x, y = np.load("x.npy")[:samples], np.load("y.npy")[:samples].reshape(samples, 2, 80)
    x[:, 0, :3, 2:6] = y[:, 1, 40:50] = np.nan
    for name, array in {"x": x, "y": y, "table": x[:, 1, 0, :3], "p": np.arange(samples) ** 2}.items():
        np.save(name, array)
    data = [inputs, "y.npy", "--layout", layouts[0], "--output-layout", layouts[1], "--parameters", "p.npy"]
    oplearn("fit", *data, "-o", "one.npz")
    mpirun(3, *data, "-o", "three.npz")
    for name in "one", "three":
        oplearn("predict", f"{name}.npz", inputs, "--parameters", "p.npy", "-o", f"{name}.npy")
    np.testing.assert_allclose(np.load("three.npy"), np.load("one.npy"), atol=1e-9)
    oplearn("check", "three.npz", *data)


def test_ranks_that_see_different_parameters_are_refused(mpirun, whole):
    folders = copy_data(np.copy)
    np.save("p.npy", np.arange(23))
    assert "rank 2: p.npy" in mpirun(folders, "x.npy", "y.npy", *FNO, code=1).stderr
    np.save("copy/p.npy", -np.arange(23))
    assert "rank 2 sees other --parameters" in mpirun(folders, "x.npy", "y.npy", *FNO, code=1).stderr


def test_ranks_may_read_equal_copies(mpirun, whole):
    mpirun(copy_data(np.asfortranarray), "x.npy", "y.npy", *OPTIONS, "-o", "m.npz")
    assert_same_model("m.npz", whole)


@pytest.mark.parametrize("binding, options, warns", [
    ("hwthread", [], True), ("hwthread", ["--threads", "1"], False), ("none", [], False),
])
def test_a_binding_that_leaves_cores_idle_is_pointed_out(mpirun, whole, binding, options, warns):
    if len(os.sched_getaffinity(0)) < 2 or "OMP_NUM_THREADS" in os.environ:
        pytest.skip("needs two cores to offer")
    errors = mpirun(1, "x.npy", "y.npy", *OPTIONS, *options, "-o", "m.npz", launch=["--bind-to", binding]).stderr
    assert ("bound to 1; give mpirun --bind-to none" in errors) == warns


def ranks_in_training(launcher):
    """The pids of two ranks in order, once each has spent half a second since it began to catch SIGTERM."""
    def children():
        tasks = pathlib.Path(f"/proc/{launcher.pid}/task")
        return sorted(int(pid) for path in tasks.glob("*/children") for pid in path.read_text().split())

    def catches(pid):
        status = pathlib.Path(f"/proc/{pid}/status").read_text()
        return "oplearn-mpi" in status and int(status.split("SigCgt:")[1].split()[0], 16) >> signal.SIGTERM - 1 & 1

    def seconds(pid):
        return sum(map(int, pathlib.Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")

    def wait_until(condition):
        while not condition():
            assert launcher.poll() is None
            time.sleep(0.02)

    wait_until(lambda: len(children()) == 2 and all(map(catches, children())))
    before = {pid: seconds(pid) for pid in children()}
    wait_until(lambda: all(seconds(pid) > spent + 0.5 for pid, spent in before.items()))
    return list(before)


@pytest.mark.parametrize("rank", [0, 1])
def test_sigterm_at_either_rank_keeps_the_network(oplearn, mpirun, whole, rank):
    launcher = mpirun.start(2, "x.npy", "y.npy", "--layout", "ncxy", "--map", "mlp", "--width", "8", "--threads", "1",
                            "--epochs", "100000000", "-o", "m.npz")
    try:
        os.kill(ranks_in_training(launcher)[rank], signal.SIGTERM)
        errors = launcher.communicate(timeout=120)[1]
    finally:
        launcher.terminate()
    assert launcher.returncode == 143 and not os.path.exists("m.npz"), errors
    assert oplearn.json("info", "m.interrupted-1.npz")["training"]["interrupted"]


@pytest.mark.parametrize("ranks", [2, 3])
def test_ranks_train_an_fno_together(oplearn, mpirun, ranks):
    phases = np.arange(16) / 16 + np.random.default_rng(0).random((60, 1))
    x = np.sin(2 * np.pi * phases) + np.linspace(-3, 3, 60)[:, None]  # no rank could learn it alone
    np.savez("d.npz", x=x, y=x**2)
    arguments = ["d.npz:x", "d.npz:y", "--map", "fno", "--depth", "1", "--augment", "flip"]
    for name in "shared.npz", "resumed.npz":
        mpirun(ranks, *arguments, "--epochs", "40", "--checkpoint", "run.npz", "-o", name)
    # Training amplifies rounding as it would another seed, so the model is not that of one process, but as good.
    assert oplearn.json("eval", "shared.npz", *arguments[:2])["relative_l2"] < 0.03
    assert pathlib.Path("resumed.npz").read_bytes() == pathlib.Path("shared.npz").read_bytes()


@pytest.mark.parametrize("ranks", [2, 3])
@pytest.mark.parametrize("options", ["", "--augment shift,flip", "--inducing 16", "--inducing 16 --augment shift",
                                     "--inducing 16 --backend ref"])
def test_ranks_fit_the_kernel_of_one_process(oplearn, mpirun, ranks, options):
    random = np.random.default_rng(0)
    x = random.standard_normal((10, 5, 6))
    np.savez("d.npz", x=x, y=np.sin(x / 2) + 0.05 * random.standard_normal(x.shape), mu=random.random((50, 2)))
    arguments = ["d.npz:x", "d.npz:y", "--parameters", "d.npz:mu"]
    options = ["--layout", "nnx", "--map", "kernel", *options.split()]
    oplearn("fit", *arguments, *options, "-o", "one.npz")
    mpirun(ranks, *arguments, *options, "-o", "shared.npz")
    one, shared = (oplearn.json("info", name) for name in ("one.npz", "shared.npz"))
    assert shared["kernel"] == one["kernel"] and shared["ridge"] == one["ridge"]
    assert shared["training"]["held_out"] == pytest.approx(one["training"]["held_out"], rel=1e-6)
    assert shared["training"]["mse"] == pytest.approx(one["training"]["mse"], rel=1e-6)
    oplearn("check", "shared.npz", *arguments)
    for name in ("familiar_ranges", "familiar_fingerprints"):
        np.testing.assert_array_equal(np.load("shared.npz")[name], np.load("one.npz")[name])
