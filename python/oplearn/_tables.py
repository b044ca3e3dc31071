"""A model's settings, an evaluation and a diagnosis as HTML tables. Names from users' data stay text."""
import html
import math
from typing import Any, Iterable, Mapping, Sequence

from ._library import reworded

_MOST_ROWS = 8
Row = Sequence[Any]


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, list):
        return _text(value[0]) if value and value == value[:1] * len(value) else ", ".join(map(_text, value))
    return "" if value is None else str(value)


def _row(cells: Row, tag: str) -> str:
    # In a notebook, two dollar signs would start a formula.
    texts = (html.escape(_text(cell)).replace("$", "<span>$</span>") for cell in cells)
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{text}</{tag}>' for text in texts) + "</tr>"


def _table(heading: Row, rows: Iterable[Row]) -> str:
    body = "".join(_row(row, "td") for row in rows)
    return f"<table><thead>{_row(heading, 'th')}</thead><tbody>{body}</tbody></table>" if body else ""


def _share_of_rms(mse: Any, mean_square: Any) -> str:
    return f", an error of {100 * math.sqrt(mse / mean_square):.3g}% of the outputs' rms" if mse and mean_square else ""


def _listed(settings: Mapping[str, Any], names: Iterable[str]) -> str:
    """Those that are switched on."""
    return ", ".join(name if settings[name] is True else f"{name} {_text(settings[name])}"
                     for name in names if settings.get(name))


def _side(side: Mapping[str, Any]) -> dict[str, Any]:
    labels, trajectories = side.get("labels", {}), side.get("trajectories", {})
    return {"name": " in ".join(labels[key] for key in ("name", "units") if key in labels),
            "layout": trajectories.get("layout", side["layout"]), "history": trajectories.get("history"),
            "grid": " \N{MULTIPLICATION SIGN} ".join(map(str, side.get("grid") or [])),
            **{key: side.get(key) for key in ("points", "channels", "parameters", "missing", "basis", "modes")}}


def _fit(settings: Mapping[str, Any]) -> list[Row]:
    training, bands = settings.get("training", {}), settings.get("bands")
    mse = training.get("mse")
    held_out = settings.get("auto", {}).get("expected") or training.get("held_out")
    rows = {
        "settings": _listed({**settings, **training, **settings.get("network", {}), **settings.get("kernel", {})},
                            "bias bound ridge smooth kernel length_scale depth width epochs augment".split()),
        "samples": training.get("samples") or None,
        "training": mse is not None and (
            f"mse at most {mse + training['mse_rounding']:.2g}" if training.get("mse_rounding") else
            f"mse {_text(mse)}{_share_of_rms(mse, training.get('output_mean_square'))}"),
        "held out": held_out and _listed(held_out, ["relative_l2", "mse", "samples"]),
        "error bands": bands and _listed(bands, ["coverage", "samples"]),
    }
    return [row for row in rows.items() if row[1]]


def _candidates(settings: Mapping[str, Any]) -> list[Row]:
    """The best of each map."""
    candidates = settings.get("candidates", [])
    winner = candidates[settings["auto"]["winner"]] if candidates else None
    best: dict[str, Any] = {}
    for tried in sorted(candidates, key=lambda tried: (tried is not winner, tried["relative_l2"] or math.inf)):
        best.setdefault(tried["map"], tried)
    return [(name + " (chosen)" * (tried is winner), tried["relative_l2"], tried["samples"], " ".join(tried["flags"]))
            for name, tried in best.items()]


def of_model(settings: Mapping[str, Any]) -> str:
    inputs, outputs = _side(settings["input"]), _side(settings["output"])
    sides = [(key, inputs[key], outputs[key]) for key in inputs if _text(inputs[key]) or _text(outputs[key])]
    return (_table(["oplearn.Model", f"map {settings['map']}"], _fit(settings))
            + _table(["", "inputs", "outputs"], sides)
            + _table(["best tried", "relative_l2", "samples", "flags"], _candidates(settings)))


def of_evaluation(errors: Mapping[str, Any]) -> str:
    figures = [(key, errors[key]) for key in ("relative_l2", "relative_mse", "mse", "coverage", "coverage_asked")
               if key in errors]
    steps = errors.get("steps", [])
    chosen_steps = sorted({round(k * (len(steps) - 1) / 3) for k in range(4)}) if steps else []
    figures += [(f"relative_l2 at step {t + 1}", steps[t]) for t in chosen_steps]
    figures.append(("worst samples, from 0", ", ".join(map(str, errors["worst"]))))
    channels = [(channel.get("name", c), channel["relative_l2"], channel["mse"])
                for c, channel in enumerate(errors["channels"]) if len(errors["channels"]) > 1]
    heading = "channel" if len(channels) <= _MOST_ROWS else f"worst {_MOST_ROWS} of {len(channels)} channels"
    if len(channels) > _MOST_ROWS:
        channels = sorted(channels, key=lambda row: -(row[1] or 0))[:_MOST_ROWS]
    return (_table(["oplearn.Evaluation", f"{errors['samples']} samples"], figures)
            + _table([heading, "relative_l2", "mse"], channels))


def of_diagnosis(report: Mapping[str, Any]) -> str:
    total = report["expected_mse"]
    terms = [(name, report[name], error, f"{100 * report[name] / total:.0f}%" if total and report[name] else "0%",
              "largest" * (name == report["dominant"])) for name, error in report["standard_errors"].items()]
    in_all = ("expected in all", total, None, None, _share_of_rms(total, report["output_mean_square"])[2:])
    notes = [[reworded(report["advice"])], *([f"Warning: {reworded(note['message'])}"] for note in report["warnings"])]
    return (_table(["oplearn.Diagnosis", "mse", "standard error", "share", ""], [*terms, in_all])
            + _table(["advice"], notes))
