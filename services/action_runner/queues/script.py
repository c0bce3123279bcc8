"""Makes tasks and rules from a scene's actions, and checks every name in them against the stage."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, get_args

from msgspec import structs

from stickstage.formats.document.keys import lookup
from stickstage.formats.document.values import coerce
from stickstage.formats.scene.actions import offered_to, read_actions
from stickstage.formats.scene.entries import EVERYONE, PLACEHOLDERS
from stickstage.formats.scene.to_tree import as_tree
from stickstage.protocol import limits
from stickstage.protocol.columns import State
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.scene.script import ActionCall, Beat, Cue, EventPattern, RuleEntry, Script, Trigger
from stickstage.protocol.schemas import Schema
from stickstage.protocol.tables import ACTIONS, CAST, EVENTS, PROPS, SETTINGS
from stickstage.protocol.tasks import CREW, Lane, Role, Rule, Task, TaskCue
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import registry
from stickstage.services.action_runner.actions.arguments import Named
from stickstage.services.action_runner.actions.base import Action
from stickstage.services.action_runner.actions.clips.gestures import Gesture
from stickstage.services.action_runner.actions.needs import Unable
from stickstage.services.action_runner.actions.plugins import PluginAction
from stickstage.services.action_runner.actions.timing import Signal, WaitFor
from stickstage.services.action_runner.actions.together import Together
from stickstage.services.action_runner.state.locations import whole_of
from stickstage.services.action_runner.state.parts import exact_name
from stickstage.services.action_runner.state.roles import role_of

P = TypeVar("P", bound=EventPattern)


@dataclass(frozen=True)
class Assignment:
    """One action for one performer, with its names resolved. It becomes a task once it has a place in a queue."""

    actor: str
    role: Role
    call: ActionCall
    action: Action
    parts: list["Assignment"] = field(default_factory=list)  # of a `together`

    @property
    def path(self) -> KeyPath:
        return self.call.path

    def task(self, id: int, lane: Lane, rank: int = 0) -> Task:
        marks: dict[type[Action], str] = {Gesture: registry.OWN_GESTURE, PluginAction: registry.PLUGINS_OWN}
        kinds = (marks.get(type(own.action), "") for own in self.parts or [self])
        part_cues = tuple(part._cue() for part in self.parts)
        return Task(
            id=id,
            actor=self.actor,
            action=self.call.name,
            args=self._args(),
            path=self.path,
            lane=lane,
            role=self.role,
            kind=",".join(kinds),
            rank=rank,
            mentions=tuple(dict.fromkeys(self.mentions())),
            cue=self._cue(),
            part_cues=part_cues if any(part_cues) else (),
        )

    def cued_by(self, outer: Cue | None) -> "Assignment":
        """As a part of a `together` with that cue, which is itself a part of another."""
        own = self.call.cue or Cue()
        cue = outer and Cue(after=outer.after + own.after, at_word=own.at_word or outer.at_word)
        return replace(self, call=structs.replace(self.call, cue=cue)) if cue else self

    def given_to(self, actor: str) -> "Assignment":
        return replace(self, actor=actor, parts=[part.given_to(actor) for part in self.parts])

    def mentions(self) -> Iterator[str]:
        """The actors and props that it names."""
        for part in self.parts:
            yield from part.mentions()
        yield from self.action.names()
        if isinstance(self.action, WaitFor) and isinstance(self.action.what, EventPattern):
            yield from (name for name in (self.action.what.actor, self.action.what.other) if name and name not in CREW)

    def _cue(self) -> TaskCue | None:
        return TaskCue(written=self.call.cue, path=self.path) if self.call.cue else None

    def _args(self) -> dict[str, Any]:
        if self.parts:
            return {"actions": [{part.call.name: part._args()} for part in self.parts]}
        args: dict[str, Any] = self.call.args if isinstance(self.action, PluginAction) else as_tree(self.action)
        return args


@dataclass(frozen=True)
class ResolvedScript:
    """A scene's script: what the actors do of their `own` accord, what each beat has, and the rules."""

    own: list[Assignment]
    beats: list[list[Assignment]]
    rules: list[Rule]

    def tasks(self) -> list[Task]:
        placed = [(own, Lane.BEAT, number) for number, beat in enumerate(self.beats) for own in beat]
        placed += [(own, Lane.OWN, 0) for own in self.own]
        queued: dict[str, int] = {}
        for own, _, _ in placed:
            queued[own.actor] = queued.get(own.actor, 0) + 1
            check_queue(own.actor, queued[own.actor], own.path)
        return [own.task(id, lane, rank) for id, (own, lane, rank) in enumerate(placed)]


class Resolver:
    """Resolves the names in actions against the stage as it is now. Each method raises all its errors at once."""

    def __init__(self, world: World) -> None:
        self._world, self._actors, self._props = world, world.rows, world.records(PROPS)
        self._offered = world.derived(_offered_by_role, ACTIONS, SETTINGS)
        self._signals: set[str] = set()
        self._errors = ErrorList()

    def script(self, script: Script) -> ResolvedScript:
        own = [assignment for actor, calls in script.own.items() for assignment in self._assignments(actor, calls)]
        beats = [self._beat(beat) for beat in script.beats]
        rules = self._rules(script.rules)
        self._resolve_waits([*own, *(assignment for beat in beats for assignment in beat)])
        self._errors.raise_any()
        return ResolvedScript(own, beats, rules)

    def rules(self, entries: list[RuleEntry]) -> list[Rule]:
        rules = self._rules(entries)
        self._errors.raise_any()
        return rules

    def actions(self, actor: str, written: object) -> list[Assignment]:
        """For a client's `do`, which is still as it was written."""
        calls = read_actions(written, self._offered[role_of(self._world, actor) or "actor"], ("do",))
        assignments = self._assignments(actor, calls)
        self._resolve_waits(assignments)
        self._errors.raise_any()
        return assignments

    def posture(self, actor: str, written: object) -> Task:
        """For the posture in an actor's record."""
        path = ("actors", actor, "posture")
        found = [self._assignment(actor, call) for call in read_actions(written, self._offered["actor"], path)]
        if len(found) != 1 or not isinstance(found[0].action, Gesture):
            raise InputError("expected one posture, such as lie, {sit: {on: chair}} or {pose: arms-folded}", path)
        return found[0].task(0, Lane.OWN)

    def performer(self, name: str, path: KeyPath) -> str:
        """The actor, the prop or the member of the crew whom a name means."""
        return _resolve(name, "actor", [self._actors, self._props, CREW], path)

    def _thing(self, name: str, path: KeyPath) -> str:
        return _resolve(name, "actor or prop", [self._actors, self._props], path)

    def _beat(self, beat: Beat, *, in_rule: bool = False) -> list[Assignment]:
        """`everyone` is each actor who has no part of its own there, and whom those actions do not name."""
        by_name = {name: self._assignments(name, calls, in_rule=in_rule) for name, calls in beat.items()}
        shared = by_name.pop(EVERYONE, [])
        excepted = {*by_name, *(name for own in shared for name in own.mentions())}
        cast = self._world.records(CAST) if shared else {}
        others = (name for name, actor in cast.items() if name not in excepted and not actor.scenery)
        named = [own for assignments in by_name.values() for own in assignments]
        return named + self._shared_out(shared, list(others))

    def _shared_out(self, shared: list[Assignment], actors: list[str]) -> list[Assignment]:
        """Each goes to those whose bodies can do it. One that nobody's can is an error."""
        refusals = [[self._refusal(own, actor) for own in shared] for actor in actors]
        for errors in zip(*refusals, strict=True):
            if all(errors) and errors[0]:
                self._errors.add(errors[0])
        pairs = ((actor, zip(shared, errors, strict=True)) for actor, errors in zip(actors, refusals, strict=True))
        return [own.given_to(actor) for actor, each in pairs for own, error in each if not error]

    def _refusal(self, assignment: Assignment, actor: str) -> InputError | None:
        """Why that actor's body cannot do it, if it cannot."""
        for part in assignment.parts or [assignment]:
            try:
                part.action.check_body(self._world, actor, part.call.name)
            except Unable as error:
                return InputError(str(error), part.path)
        return None

    def _assignments(self, actor: str, calls: Iterable[ActionCall], *, in_rule: bool = False) -> list[Assignment]:
        """Those that have no error."""
        assignments, record = [], self._world.records(CAST).get(actor)
        for call in calls:
            try:
                if record and record.dead:
                    raise InputError(f"{actor} is dead, and can do nothing", call.path)
                assignments.append(self._assignment(actor, call, in_rule=in_rule))
            except InputError as error:
                self._errors.add(error)
        return assignments

    def _assignment(self, actor: str, call: ActionCall, *, in_rule: bool = False) -> Assignment:
        role = role_of(self._world, actor) or "actor"  # a placeholder stands for an actor
        if call.parts:
            inner = self._assignments(actor, call.parts, in_rule=in_rule)
            parts = [part for own in inner for part in [each.cued_by(own.call.cue) for each in own.parts] or [own]]
            return Assignment(actor, role, call, Together([]), parts)
        is_own_gesture = role == "actor" and call.name in self._world.record(SETTINGS).gestures
        kind = Gesture if is_own_gesture else registry.kind_named(call.name, role)
        offered = call.name if role == "actor" else f"{role}.{call.name}"
        is_given_away = offered in registry.GIVE_WAY and not is_own_gesture and self._is_plugins(offered)
        if kind is PluginAction or is_given_away:
            return Assignment(actor, role, call, PluginAction())
        action = coerce(call.args, kind, call.path).normalised()
        if isinstance(action, Signal):
            self._signals.add(action.name)
        assignment = Assignment(actor, role, call, self._with_names_resolved(actor, call, action, in_rule=in_rule))
        if refusal := self._refusal(assignment, actor):
            raise refusal
        return assignment

    def _is_plugins(self, name: str) -> bool:
        """Whether a plugin has taken the name of a built-in action that gives way."""
        offer = self._world.records(ACTIONS).get(name)
        return offer is not None and not offer.gives_way

    def _with_names_resolved(self, actor: str, call: ActionCall, action: Action, *, in_rule: bool) -> Action:
        def find_actor(name: str) -> str:
            return (in_rule and lookup(name, PLACEHOLDERS)) or _resolve(name, "actor", [self._actors], ())

        try:
            action = action.resolved(self._world, actor, find_actor)
            action.check(self._world, call.name)
        except InputError as error:
            raise InputError(str(error), call.path) from None
        for argument, target in list(action.named()):
            kind = action.name_fields[argument]
            groups: list[Collection[str]] = [self._actors] * (kind != "prop") + [self._props] * (kind != "actor")
            found = lookup(target, PLACEHOLDERS) if in_rule else None
            found = found or (self._part(target, action.takes_part(argument), call.path) if kind != "actor" else None)
            found = found or _resolve(target, "target" if kind == "thing" else kind, groups, call.path, action.words)
            if found in self._props and action.moves_props and actor not in self._props:
                self._check_movable(found, call.path)
            if found == actor:
                raise InputError(f"{actor} cannot {call.name} itself", call.path)
            action = structs.replace(action, **{argument: Named(found)})
        if actor in self._props and action.moves_props:
            self._check_movable(actor, call.path)
        return action

    def _part(self, target: str, takes_part: bool, path: KeyPath) -> str | None:
        """The exact name of a part of a prop, or the whole prop's for an action that can do nothing with less."""
        try:
            exact = exact_name(self._world, target)
        except InputError as error:
            raise InputError(error.cause, path) from None
        return exact and (exact if takes_part else whole_of(self._world, exact))

    def _check_movable(self, name: str, path: KeyPath) -> None:
        if self._props[name].solid:
            raise InputError(f"{name} is solid, which makes it part of the terrain; only move_to can move it", path)

    def _resolve_waits(self, assignments: Iterable[Assignment]) -> None:
        """Gives each `wait_for` its pattern, which can be done only once all the signals are known."""
        for own in (part for whole in assignments for part in whole.parts or [whole]):
            if isinstance(own.action, WaitFor):
                what = own.action.what
                with self._errors.catching():
                    own.action.what = self._checked(self._trigger(what) if isinstance(what, str) else what, own.path)

    def _trigger(self, name: str) -> Trigger:
        """A bare name is a signal if the scene raises one of that name, and otherwise an event."""
        is_event = lookup(name, self._world.records(EVENTS)) and not lookup(name, self._signals)
        return Trigger(event=name) if is_event else Trigger(signal=name)

    def _checked(self, pattern: P, path: KeyPath) -> P:
        """The pattern with its names resolved."""
        events, states = self._world.records(EVENTS), [state.name.lower() for state in State]
        actions = [name for offered in self._offered.values() for name in offered] if pattern.action else []
        if not (pattern.event or pattern.signal or pattern.word):
            raise InputError("say which event, signal or word, as in {event: landed, actor: ann}", path)
        for key, known in (("event", events), ("state", states), ("action", actions)):
            if (given := getattr(pattern, key)) and not lookup(given, known):
                raise InputError(unknown(key, given, known), path)
        actor = pattern.actor and self.performer(pattern.actor, path)
        other = pattern.other and self._thing(pattern.other, path)
        return structs.replace(pattern, actor=actor, other=other)

    def _rules(self, entries: list[RuleEntry]) -> list[Rule]:
        reactions = [self._beat(entry.do, in_rule=True) for entry in entries]
        self._resolve_waits(own for reaction in reactions for own in reaction)
        rules = []
        for index, (entry, reaction) in enumerate(zip(entries, reactions, strict=True)):
            with self._errors.catching():
                rules.append(self._rule(entry, reaction, ("rules", index)))
        return rules

    def _rule(self, entry: RuleEntry, reaction: list[Assignment], path: KeyPath) -> Rule:
        when, place = self._trigger(entry.when) if isinstance(entry.when, str) else entry.when, (*path, "when")
        if sum((bool(when.event or when.signal), when.time is not None, when.near is not None)) != 1:
            raise InputError("give exactly one of event, signal, time and near", place)
        if when.word:
            raise InputError("a rule cannot fire on a word; use wait_for in a beat", place)
        if when.near:
            when = structs.replace(when, near=tuple(self._thing(name, place) for name in when.near))
        elif when.time is None:
            when = self._checked(when, place)
        names = {when.actor or "", when.other or "", *(when.near or ())}
        known = dict(zip(PLACEHOLDERS, when.near or (when.actor, when.other), strict=True))
        for own in reaction:
            if refusal := self._refusal(own, known.get(own.actor) or ""):
                raise refusal
            names |= {own.actor, *own.mentions()}
            if when.time is not None and names & set(PLACEHOLDERS):
                raise InputError("a rule on time has no $actor or $other", own.path)
        return Rule(
            written=as_tree(entry),
            when=as_tree(when),
            do=[own.task(0, Lane.REACTIVE) for own in reaction],
            mentions=tuple(sorted(names - {"", *PLACEHOLDERS, *CREW})),
            once=entry.once,
            cooldown=entry.cooldown,
            path=path,
        )


def check_queue(actor: str, length: int, path: KeyPath) -> None:
    """Raises InputError for a queue that is longer than the limit."""
    if length > limits.QUEUED_ACTIONS:
        raise InputError(f"{actor} is over the limit of {limits.QUEUED_ACTIONS:,} queued actions", path)


def _offered_by_role(world: World) -> dict[str, dict[str, Schema]]:
    return {role: offered_to(role, world.records(ACTIONS), world.record(SETTINGS).gestures) for role in get_args(Role)}


def _resolve(name: str, kind: str, groups: list[Collection[str]], path: KeyPath, words: tuple[str, ...] = ()) -> str:
    """The known name itself, or failing that the only one that differs from it just in case or spaces."""
    if any(name in group for group in groups):
        return name
    known = [other for group in groups for other in group]
    alike = [other for other in known if other.casefold() == name.strip().casefold()]
    if len(alike) != 1:
        raise InputError(unknown(kind, name, [*sorted(known), *words]), path)
    return alike[0]
