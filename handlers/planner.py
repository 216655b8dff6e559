"""The first half of a turn: from a message to its plan. It may be slow, and changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from handlers.capture.contents import Contents, read_contents
from handlers.capture.secrets import read_secret, with_every_secret
from handlers.commands import read_command
from handlers.conversation.buttons import Checklist, Leave, Operation, Rewording, Undo
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Conversation
from handlers.conversation.presses import answered_with, pressed_by, pressed_in_words
from handlers.dependencies import Dependencies
from handlers.mail.versions import prepare
from handlers.proposals.updates import notes_touched_on
from handlers.scene import scene_in
from handlers.skills.calls import Called, command_in, is_for_the_bot, read_call
from handlers.turn import Prepared
from memory.query.finder import Finder, is_a_search
from memory.rules.enforcement import Enforcer, Ruled
from memory.rules.relations import Relations
from memory.rules.rulebook import Rulebook
from mind.interface import MAX_CHARACTERS, Mind, Trouble, Understanding
from mind.plan import Ask, Command, Forget, Intent, Meaning, Note, Press, Respond
from mind.query import Query
from mind.scene import Scene

_MOST_STEPS = 20  # of a skill


@dataclass
class Reading:
    scene: Scene
    finder: Finder
    contents: Contents = field(default_factory=Contents)
    plan: list[Operation] = field(default_factory=list)
    ruled: list[Ruled] = field(default_factory=list)  # what the owner's rules did to it
    readings: list[Understanding] = field(default_factory=list)
    skill: str | None = None  # the path of the one that it called for
    prepared: Mapping[Rewording, Prepared] = field(default_factory=dict)
    touched_on: Sequence[str] = ()  # the notes that its news may have outdated

    @property
    def model_calls(self) -> int:
        work: list[Contents | Understanding | Prepared] = [self.contents, *self.readings]
        return sum(one.model_calls for one in (*work, *self.prepared.values()))

    @property
    def trouble(self) -> Trouble | None:
        work: list[Understanding | Prepared] = [*self.readings, *self.prepared.values()]
        return next((one.trouble for one in work if one.trouble), None)

    @property
    def material(self) -> list[str]:
        return [text for one in self.readings for text in one.material]


async def read(message: Message, talk: Conversation, using: Dependencies) -> Reading:
    finder = using.finder(message.sent_at)
    contents = await read_contents(message, finder.owner.locale.partition("_")[0], using.perception)
    text = contents.words.strip()
    scene = replace(
        scene_in(talk, text, finder, using),
        is_a_caption=bool(message.attachment and message.text),
        picture=contents.seen.description,
    )
    reading = Reading(scene, finder, contents)
    reader = _Reader(reading, talk, using)
    plan = pressed_by(message, text, talk, scene) or (await reader.plan_of(text) if text else [])
    # Editing an "undo" must not take back one more turn.
    reading.plan = [Leave() if message.edited and isinstance(one, Undo) else one for one in plan]
    return reading


async def understand(text: str, scene: Scene, using: Dependencies) -> list[Ruled]:
    """Of words that are only to be filed, and so can be no command or answer."""
    reading = Reading(scene, using.finder(scene.now))
    await _Reader(reading, Conversation(), using).by_mind(text, using.mind, scene)
    return reading.ruled


async def look_ahead(reading: Reading, using: Dependencies) -> None:
    """The slow work that the plan will need, so that it is not done under the writer's lock."""
    plan, scene = reading.plan, reading.scene
    for one in plan:
        if (
            isinstance(one, Ask)
            and is_a_search(one.query)
            and not (one.is_answered or one.query.period)
        ):
            await reading.finder.run(one.query)
        elif isinstance(one, Forget) and one.text:
            await reading.finder.run(Query(words=one.text))
    reading.prepared = {
        one: await prepare(one, scene, using) for one in plan if isinstance(one, Rewording)
    }
    reading.touched_on = await notes_touched_on(
        [one.intent for one in reading.ruled], scene, using.search
    )


@dataclass(frozen=True)
class _Reader:
    reading: Reading
    talk: Conversation
    using: Dependencies

    async def plan_of(self, text: str) -> list[Operation]:
        """Only a command goes round the mind. A skill's own trigger is one."""
        scene, using = self.reading.scene, self.using
        called = None if scene.is_a_caption else read_call(text, using.vault, scene.now)
        if command := read_command(text, scene, using.vault, is_a_skill=called is not None):
            return [command]
        if called is None:
            return await self.by_mind(text, using.mind, scene)
        read = partial(read_command, scene=scene, vault=using.vault)
        commands = {step: command_in(step, read) for step in called.steps}
        called = replace(called, steps=[step for step in called.steps if not commands[step]])
        if called.steps and using.mind.reads_rules:
            scene = replace(scene, skill=called.skill.text)
        if not called.is_whole:
            return await self.by_mind(text, using.mind, scene)
        self.reading.skill = called.skill.path
        plan = [*filter(None, commands.values()), *await self._steps(called, text, scene)]
        return plan or [Checklist(title=called.skill.title, steps=())]

    async def by_mind(self, text: str, mind: Mind, scene: Scene) -> list[Operation]:
        ruled = await self._ruled(text, mind, scene)
        self.reading.ruled += ruled
        return [operation for one in ruled for operation in self._expanded(one.intent)]

    async def _ruled(self, text: str, mind: Mind, scene: Scene) -> list[Ruled]:
        using = self.using
        if len(text) > MAX_CHARACTERS:
            whole: Intent | None = Note(text=text, said=text)
        else:
            whole = await read_secret(text, scene, using.secrets, using.plain_mind)
        if whole:
            return [Ruled(whole, whole, text)]
        understanding = await mind.understand(text, scene)
        self.reading.readings.append(understanding)
        relations = Relations(Rulebook(using.vault), using.likeness)
        rules = Enforcer(relations, using.plain_mind, scene, mind.reads_rules)
        return await rules.bind(with_every_secret(text, understanding.plan, using.secrets))

    def _expanded(self, intent: Intent) -> list[Operation]:
        match intent:
            case Command():
                command = read_command(intent.text, self.reading.scene, self.using.vault)
                said = {"said": intent.said} if isinstance(command, Meaning) else {}
                return [command.model_copy(update=said)] if command else [Note(text=intent.said)]
            case Press():
                return pressed_in_words(intent, self.talk.offer(intent.offer))
            case Respond():
                return [answered_with(intent, self.talk.offer(intent.offer))]
        return [intent]

    async def _steps(self, called: Called, text: str, scene: Scene) -> list[Operation]:
        """A mind that can read a skill follows it. Else each step is read as a message."""
        if scene.skill:
            plan = await self.by_mind(text, self.using.mind, scene)
            if not self.reading.trouble:
                return plan
            self.reading.ruled.clear()
        alone, left = replace(scene, recent=(), replied=None), []
        for step in called.steps[:_MOST_STEPS]:
            ruled = await self._ruled(step, self.using.plain_mind, alone)
            if is_for_the_bot(step, [one.intent for one in ruled]):
                self.reading.ruled += ruled
            else:
                left.append(step)
        left += called.steps[_MOST_STEPS:]
        plan = [one.intent for one in self.reading.ruled]
        return [*[Checklist(title=called.skill.title, steps=tuple(left))] * bool(left), *plan]
