"""Totals, means, extremes and trends in words. Each says how many entries it counted."""

import datetime as dt
import hashlib
from contextlib import suppress
from pathlib import Path

from handlers.conversation.reply import Reply, answer, button
from handlers.wording.charts import trend_chart
from handlers.wording.dates import day_words, days_words, month_words
from handlers.wording.entries import amount_words
from handlers.wording.language import _, later, ngettext
from memory.notes.metrics import adds_up
from memory.query.finder import Finder
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short
from mind.plan import INCOME, MONEY, Ask
from mind.query import Figure, Found, Measure, Query
from mind.text.words import terms

_MOST_FIGURES, _MOST_PARTS, _CHARTS_KEPT = 25, 14, 20


async def totals_reply(question: Ask, found: Found, finder: Finder, folder: Path) -> Reply:
    query, today = question.query, finder.today
    days = days_words(*found.days, today) if found.days else ""
    if not found.figures:
        return await _nothing(query, days, finder)
    lines = [
        line for one in found.figures[:_MOST_FIGURES] for line in _lines(one, query, found, today)
    ]
    unit, *other_units = {one.unit for one in found.figures}
    if found.measure == "sum" and found.figures[1:] and unit and not other_units:
        whole = amount_words(sum(one.value for one in found.figures), unit)
        lines.append(_("Together: {amount}").format(amount=whole))
    entries = [Entry.of(one.handle) for one in found.entries if one.handle.markdown]
    finder.consulted.update(entry.path for entry in entries)
    first, chart = found.figures[0], None
    if found.measure == "trend" and first.parts[1:]:
        chart = _save_chart(
            folder, trend_chart(_name(first), first.unit, _parts(first, query, today))
        )
    others = [
        button(label, Ask(query=query.model_copy(update={"measure": measure, "by": None})))
        for label, measure in ((later("Average"), "mean"), (later("Trend"), "trend"))
        if first.count > 1 and measure != found.measure and not found.figures[1:]
    ]
    reply = answer("\n".join(lines), *others, about=tuple(entries[:1] if first.count == 1 else ()))
    return reply.model_copy(update={"file": chart})


async def _nothing(query: Query, days: str, finder: Finder) -> Reply:
    """Lists the names that exist, in case the thing is stored under another."""
    side = INCOME if terms(INCOME) <= terms(query.words) else ""
    wider = query.model_copy(update={"words": side, "person": "", "project": "", "measure": "sum"})
    if query.kinds != ("metric",):
        wider = wider.model_copy(update={"kinds": ("money",), "by": "category"})
        told = _("I found no such payment")
        names = [
            name for one in (await finder.run(wider)).figures for name, _sum in one.parts if name
        ]
    else:
        told, names = _("I found no such measurement"), list(await finder.measured())
    lines = [", ".join(filter(None, (told, days))) + "."]
    if names:
        lines.append(_("I have: {names}.").format(names=", ".join(names[:_MOST_FIGURES])))
    searching = [button("Search notes", Ask(query=Query(words=query.words)))] * bool(query.words)
    return answer("\n".join(lines), *searching)


def _lines(figure: Figure, query: Query, found: Found, today: dt.date) -> list[str]:
    is_money, measure = figure.name in MONEY, found.measure
    is_single = figure.count == 1 and not is_money

    def amount_of(value: float) -> str:
        return amount_words(value, figure.unit, is_money=is_money and measure != "count")

    amount = amount_of(figure.value)
    if figure.lower is not None:
        amount = f"{figure.value:.0f}/{figure.lower:.0f} {figure.unit}"
    count = ngettext("1 entry", "{count} entries", figure.count)
    count = ngettext("1 payment", "{count} payments", figure.count) if is_money else count
    if is_single and measure != "count":
        told = amount
    elif measure == "trend":
        first, last = amount_of(figure.parts[0][1]), amount_of(figure.parts[-1][1])
        way = _("up {amount}") if figure.value > 0 else _("down {amount}")
        change = way.format(amount=amount_of(abs(figure.value))) if figure.value else _("level")
        told = f"{first} → {last}, {change} ({count})"
    else:
        told = _form(figure, measure, query).format(amount=amount, count=count)
    days = days_words(figure.first, figure.last, today)
    if found.days and not is_single and measure not in ("least", "most", "last", "trend"):
        days = days_words(*found.days, today)
    opening = "" if is_money and figure.name != INCOME else f"📈 {_name(figure)}: "
    about = f" · “{short(figure.about)}”" if figure.about and figure.count > 1 else ""
    lines = [f"{opening}{told} · {days}{about}"]
    parts = [] if measure == "trend" else _parts(figure, query, today)[:_MOST_PARTS]
    if len(parts) > 1 or (parts and query.by):
        lines.append(" · ".join(f"{label} {amount_of(value)}" for label, value in parts))
    return lines


def _form(figure: Figure, measure: Measure | None, query: Query) -> str:
    is_of_totals = query.by and (figure.name in MONEY or adds_up(figure.name, figure.unit))
    match measure:
        case "sum":
            return _("{amount} in {count}")
        case "mean" if query.by:
            return _("{amount} on average for each below, of {count}")
        case "mean":
            return _("{amount} on average, of {count}")
        case "least" if is_of_totals:
            return _("{amount}, the lowest total")
        case "least":
            return _("{amount}, the least of {count}")
        case "most" if is_of_totals:
            return _("{amount}, the highest total")
        case "most":
            return _("{amount}, the most of {count}")
    return "{count}" if measure == "count" else "{amount}"


def _name(figure: Figure) -> str:
    return {MONEY[0]: _("Spending"), INCOME: _("Income")}.get(figure.name, figure.name.capitalize())


def _parts(figure: Figure, query: Query, today: dt.date) -> list[tuple[str, float]]:
    def label(group: str) -> str:
        with suppress(ValueError):
            day = dt.date.fromisoformat(group)
            return month_words(day) if query.by == "month" else day_words(day, today)
        return group or _("other")

    return [(label(group), value) for group, value in figure.parts]


def _save_chart(folder: Path, chart: bytes) -> str | None:
    """Keeps the newest few charts. On a full disk the answer goes without one."""
    file = folder / f"trend-{hashlib.sha256(chart).hexdigest()[:8]}.png"
    with suppress(OSError):
        folder.mkdir(mode=0o700, exist_ok=True)
        charts = sorted(folder.glob("trend-*.png"), key=lambda one: one.stat().st_mtime)
        for old in charts[:-_CHARTS_KEPT]:
            old.unlink()
        file.write_bytes(chart)
        return str(file)
    return None
