"""A draft from a model. It stands only if it brings in no figure or address of its own."""

import re
from dataclasses import replace

from mind.interface import DraftRequest
from mind.mail.readers import ADDRESS
from mind.mail.wording import Wording, taken_apart
from mind.model import prompt
from mind.model.calls.connection import Allowance, Connection
from mind.model.numbers import numbers_in
from mind.model.repair import ask_until_sound
from mind.model.reply import FaultError, parse
from mind.model.sums import without_sums, worked_out
from mind.model.view import View

_LONGEST = 6_000  # characters
_LINK = re.compile(rf"(?:https?://|www\.)\S+\w|{ADDRESS.pattern}")
_PLACEHOLDER = re.compile(r"\[[^\]]{2,30}\]|\{\w+\}")


class Drafts:
    def __init__(
        self, commission: DraftRequest, view: View, connection: Connection, allowance: Allowance
    ) -> None:
        self.wording: Wording | None = None
        self._commission = commission
        self._view = view
        self._connection = connection
        self._allowance = allowance

    async def hold(self) -> None:
        """Raises ModelError or TimeoutError unless it ends with a draft, at the second try."""
        job = self._commission
        material = await self._view.material(f"{job.asked} {job.gist} {job.change}")
        self.wording = await ask_until_sound(
            prompt.commissioned(job, self._view.scene, material),
            self._checked,
            self._connection,
            self._allowance,
        )

    def _checked(self, text: str) -> Wording:
        reply, old = parse(text), self._commission.wording
        inside = taken_apart(reply.body)  # models repeat the greeting there
        if not inside.body or len(reply.body) > _LONGEST:
            raise FaultError('it must hold a short "body"')
        subject = (reply.subject if self._commission.change else "") or old.subject or reply.subject
        wording = replace(
            inside,
            subject=subject,
            greeting=reply.greeting or inside.greeting or old.greeting,
            sign_off=reply.sign_off or inside.sign_off or old.sign_off,
        )
        shown = self._grounds_for(without_sums(f"{wording.subject}\n{wording.text}"))
        parts = ("subject", "greeting", "body", "sign_off")
        return replace(wording, **{one: worked_out(getattr(wording, one), shown) for one in parts})

    def _grounds_for(self, written: str) -> set[float]:
        """The numbers that it may use. Raises FaultError if it has strayed from what was given."""
        job = self._commission
        own = "\n".join((job.asked, job.gist, job.change, job.wording.subject, job.wording.text))
        # Only the owner can put an address into a mail: one in the thread may be a stranger's bait.
        for found in (*_LINK.findall(written), *_PLACEHOLDER.findall(written)):
            if found not in own:
                raise FaultError(f"it has {found}, which the owner did not give")
        grounds = "\n".join(
            [
                own,
                *self._view.told,
                *(one.text for one in job.notes),
                *(f"{one.text} {one.date or ''}" for one in job.thread),
            ]
        )
        allowed = numbers_in(grounds)
        for number in re.findall(r"\d+", written):
            if float(number) not in allowed | {0}:
                raise FaultError(f"it has the number {number}, which nobody gave")
        return allowed
