"""Data names: slices, patterns over files and groups, and stacked channels."""
import os
import random
import resource

import h5py
import numpy as np
import pytest

import writers
from writers import spelled

ARRAY = spelled(12, 5, 6)


def random_index(chance, extent):
    if chance.random() < 0.2:
        return str(chance.randrange(-extent, extent))
    start, stop = (chance.choice(["", chance.randint(-extent - 2, extent + 2)]) for _ in "ab")
    return f"{start}:{stop}" + chance.choice(["", ":", ":2", ":3", ":-1", ": -2", ":100"])


def random_slices(chance, shape):
    indices = [random_index(chance, extent) for extent in shape]
    first = chance.randint(0, len(shape))
    if chance.random() < 0.4:
        indices[first:chance.randint(first, len(shape))] = ["..."]
    elif chance.random() < 0.3:
        indices[first:] = ["None"]
    return "[" + chance.choice([",", ", "]).join(indices) + chance.choice(["]", ",]", " ]"])


def in_files(array, axis=0, ends=(1, 4, 4, 10)):
    for number, part in zip((1, 2, 9, 10, 100), np.split(array, ends, axis)):
        np.save(f"run{number}.npy", part)
    return "run*.npy"


def in_groups(array, path="groups.h5", **options):
    with h5py.File(path, "w") as file:
        for number, sample in enumerate(array):
            file.create_dataset(f"{number}/data", data=sample, **options)
            file[f"{number}/grid/data"] = np.zeros(3)
    return path + ":*/data"


@pytest.mark.parametrize("write", [writers.npy, writers.CONTAINERS["mat73-gzip"], in_files, in_groups])
def test_slices_are_numpys(files, write):
    name, chance = write(ARRAY), random.Random(1)
    for _ in range(120):
        slices = random_slices(chance, ARRAY.shape)
        expected = np.asarray(eval("ARRAY" + slices))
        if expected.size == 0:
            files.refuses(name + slices, "is empty", "(12, 5, 6)")
        elif "None" not in slices or write is not in_files:
            files.expect(name + slices, expected, batch=chance.randint(1, 4))


def test_strides_wider_than_a_read(files):
    array = np.arange(3 * 90 * 700.).reshape(3, 90, 700)
    for order in "CF":
        name = writers.npy(np.asarray(array, order=order))
        for slices in "[:, ::2, ::3]", "[:, :, ::300]", "[::2, 1:, :-1]", "[1, :, 5:9]":
            files.expect(name + slices, eval("array" + slices))


@pytest.mark.parametrize("slices, words", [
    ("[12]", "index 12 is out of range for axis 0 of shape (12, 5, 6)"), ("[:, -6]", "index -6"),
    ("[0, 0, 0, 0]", "too many indices"), ("[::0]", "cannot be 0"), ("[..., ...]", "only one"),
    ("[1.5]", "as in NumPy"), ("[a]", "as in NumPy"), ("[]", "as in NumPy"), ("[1:2:3:4]", "as in NumPy"),
    ("[,]", "as in NumPy"), ("[:3", "end with ]"), ("[99999999999999999999]", "out of range"),
    ("[" + "None," * 6 + "]", "too many indices"), ("[" + ":," * 30 + "]", "too many indices")])
def test_bad_slices(files, slices, words):
    files.refuses(writers.npy(ARRAY) + slices, "a.npy", words)


def test_huge_ends_and_steps_are_clamped(files):
    huge = 10 ** 30
    files.expect(writers.npy(ARRAY) + f"[{-huge}:{huge}, ::{huge}, ::{-huge}]", ARRAY[:, :1, -1:])


def test_choosing_an_array(files):
    np.savez("one.npz", only=ARRAY)
    files.expect("one.npz", ARRAY)
    np.savez("two.npz", x=ARRAY, y=ARRAY[0])
    files.refuses("two.npz", "two.npz:x", "x (12, 5, 6), y (5, 6)")
    files.refuses("two.npz:z", 'no array "z"', "x (12, 5, 6), y (5, 6)")
    files.refuses(writers.npy(ARRAY) + ":x", 'leave out ":x"')
    files.refuses("missing.npz:x[0]", "missing.npz: cannot be read: No such file")
    files.refuses("missing*.npz:x", "missing*.npz: no file matches")
    files.refuses(".", "folder")
    files.expect(writers.hdf5(ARRAY).replace(":", ":/"), ARRAY)


def test_a_path_that_exists_as_typed_wins(files):
    writers.npy(ARRAY)
    for path in "a.npy[0]", "a.npy:x", "a*.npy", "12:30 run [1].npy":
        files.expect(writers.npy(ARRAY + 1, path), ARRAY + 1)
        files.expect(path + "[2]", ARRAY[2] + 1)
    files.expect("12:30 run [1]*", ARRAY + 1)
    np.savez("b:c.npz", **{"u,v": ARRAY, "u": ARRAY + 1, "v": ARRAY + 2, "*": ARRAY + 3})
    files.expect("b:c.npz:u,v", ARRAY)
    files.expect("b:c.npz:*", ARRAY + 3)


def test_only_stars_and_question_marks_are_special_in_a_pattern(files):
    names = ["u[0]1", "u[0]2", "u01", "v\\w1", "vw1", "g/u[0]3", ".hidden"]
    with h5py.File("a.h5", "w") as file:
        for name, sample in zip(names, ARRAY):
            file[name] = sample
    files.expect("a.h5:u[0]?", ARRAY[:2])
    files.expect("a.h5:*[0]*", ARRAY[:2])
    files.expect("a.h5:v\\w*", ARRAY[3:4])
    files.expect("a.h5:*\\*", ARRAY[3:4])
    files.expect("a.h5:/?/*", ARRAY[5:6])
    files.expect("a.h5:*den", ARRAY[6:7])
    files.refuses("a.h5:g?u*", "has no array")


def test_files_are_joined_along_the_layouts_sample_axis(files):
    files.expect(in_files(ARRAY), ARRAY, layout="nxy", batch=5)
    files.expect("run?.npy", ARRAY[:4])
    files.expect(in_files(ARRAY.T, axis=2), ARRAY.T, layout="xyn", batch=5)
    files.expect("run*.npy[0, :, 3:]", ARRAY.T[0, :, 3:], layout="xn", batch=5)
    files.refuses("run*.npy", "run1.npy has shape (6, 5, 1) but run2.npy has (6, 5, 3)", "--layout")


def test_files_of_one_sample_each_are_stacked(files):
    for number, sample in enumerate(ARRAY):
        os.mkdir(f"case{number}")
        np.savez(f"case{number}/fields.npz", u=sample, line=sample[0])
    files.expect("case*/fields.npz:u", ARRAY, layout="nxy", batch=5)
    files.expect("case*/fields.npz:u[..., 2:]", np.moveaxis(ARRAY, 0, 2)[..., 2:], layout="xyn")
    files.expect("case*/fields.npz:line", ARRAY[:, 0])


def test_files_of_different_types_and_formats_are_joined_in_doubles(files):
    writers.npy(ARRAY[:5].astype("i4"), "part1")
    writers.torch_save(writers.tensor(ARRAY[5:].astype("f4").ravel(), 0, (7, 5, 6), (30, 6, 1)), "part2")
    files.expect("part*", ARRAY, batch=2)


def test_more_files_than_may_be_open(oplearn):
    for number in range(100):
        np.save(f"{number}.npy", ARRAY[:1, 0])
    oplearn.run("fit", "*.npy", "*.npy", "-o", "m.npz",
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))
    assert oplearn.json("info", "m.npz")["training"]["samples"] == 100


def test_groups_are_samples_in_natural_order(files):
    files.expect(in_groups(ARRAY, compression="gzip"), ARRAY, layout="nnx", batch=3)
    in_groups(ARRAY + 1, "groups2.h5")
    files.expect("groups*.h5:*/data", np.concatenate([ARRAY, ARRAY + 1]), batch=5)
    files.refuses("groups.h5:*/missing", "no array", "0/data (5, 6)", "12 more")
    with h5py.File("groups.h5", "a") as file:
        file["12/data"] = ARRAY[0, 1:]
    files.refuses("groups.h5:*/data", "0/data has shape (5, 6) but 12/data has (4, 6)")


def test_arrays_are_stacked_as_channels(files):
    for path, part in ("f1.npz", ARRAY[:5]), ("f2.npz", ARRAY[5:]):
        np.savez(path, density=part, mask=part > 1060000, short=part[:, 1:])
    both = np.stack([ARRAY, ARRAY > 1060000], -1)
    files.expect("f1.npz:density,mask", both[:5])
    files.expect("f?.npz:density, mask[2:, ..., ::2]", both[2:, :, ::2], layout="nxyc", batch=3)
    files.expect("f?.npz:density,mask", np.moveaxis(both, 3, 1), layout="ncxy", batch=3)
    files.refuses("f1.npz:density,short", "density has shape (5, 5, 6) but short has (5, 4, 6)")
    files.refuses("f1.npz:density,", "between the commas")
    files.refuses("f1.npz:density,speed", 'no array "speed"')


def test_info_shows_what_a_name_stands_for(oplearn):
    assert oplearn.json("info", in_files(ARRAY) + "[2:, 0]") == \
        {"format": "npy", "arrays": [{"name": "", "shape": [10, 6], "type": "float64"}]}


def test_stacked_channels_need_no_layout(oplearn):
    u, v = np.random.default_rng(1).normal(size=(2, 9, 7))
    np.savez("f.npz", u=u, v=v)
    oplearn("fit", "f.npz:u,v", "f.npz:v,u", "-o", "m.npz")
    assert np.allclose(np.load("m.npz")["multiplier"], np.broadcast_to([[0, 1], [1, 0]], (7, 2, 2)), atol=1e-12)


def test_a_trajectory_gives_pairs_by_slicing(files, oplearn):
    start = np.random.default_rng(1).normal(size=(3, 7))
    name = writers.mat73(np.stack([np.roll(start, step, 1) for step in range(5)], 1), compression="gzip")
    files.read(name)
    oplearn("fit", name + "[:, :-1]", name + "[:, 1:]", "--layout", "nnx", "-o", "m.npz")
    shift = np.exp(-2j * np.pi * np.arange(-3, 4) / 7)
    assert np.allclose(np.load("m.npz")["multiplier"].ravel(), shift, atol=1e-12)
