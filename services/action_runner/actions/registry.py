"""Every action, by the name that users give it. To add one, name its class here. A gesture needs only its file.

One for a prop, the narrator, the camera or the sound has that role before its name, as in "camera.pan".
"""

from msgspec import structs

from stickstage.formats.document.values import coerce
from stickstage.library import catalog
from stickstage.protocol.manifest import Offer, Offers
from stickstage.protocol.scene.script import FOR_EVERY_ROLE
from stickstage.protocol.tasks import Role, Task
from stickstage.services.action_runner.actions import (
    attention,
    camera_moves,
    falling,
    speech,
    timing,
    together,
)
from stickstage.services.action_runner.actions.base import Action, StandUp
from stickstage.services.action_runner.actions.climbing import climbing, hanging, tumbling
from stickstage.services.action_runner.actions.clips import gestures, postures
from stickstage.services.action_runner.actions.contact import aiming, handling, positioning, searching, touching
from stickstage.services.action_runner.actions.creatures import flying, petting
from stickstage.services.action_runner.actions.creatures.variants import with_creatures as with_creatures
from stickstage.services.action_runner.actions.doors import opening, passing
from stickstage.services.action_runner.actions.fighting import defences, fights, strikes
from stickstage.services.action_runner.actions.going import following, jumping, moving, stepping, travel
from stickstage.services.action_runner.actions.handling import (
    carrying,
    catching,
    cradling,
    dragging,
    eating,
    lifting,
    pouring,
)
from stickstage.services.action_runner.actions.partners import greetings, hand_holding
from stickstage.services.action_runner.actions.plugins import PluginAction
from stickstage.services.action_runner.actions.props import (
    accents,
    animating,
    contents,
    drawing,
    gliding,
    leaning,
    showing,
)
from stickstage.services.action_runner.actions.riding import ride

_BUILT_IN: dict[str, type[Action]] = {
    "walk_to": moving.WalkTo,
    "run_to": moving.RunTo,
    "chase": moving.Chase,
    "follow": following.Follow,
    "wander": moving.Wander,
    "fly_to": flying.FlyTo,
    "step": stepping.Step,
    "jump": jumping.Jump,
    "climb": climbing.Climb,
    "hang": hanging.Hang,
    "roll": tumbling.Roll,
    "flip": tumbling.Flip,
    "face": attention.TurnToFace,
    "turn": attention.Turn,
    "look_at": attention.LookAt,
    "feel": attention.Feel,
    "hands": attention.Hands,
    "speak": speech.Speak,
    "think": speech.Think,
    "ragdoll": falling.GoLimp,
    "stumble": falling.Stumble,
    "trip": falling.Trip,
    "recover": falling.Recover,
    "wait": timing.Wait,
    "wait_for": timing.WaitFor,
    "signal": timing.Signal,
    "clear_reactive_actions": timing.ClearReactiveActions,
    "together": together.Together,
    "sit": postures.Sit,
    "stand": postures.Stand,
    "pose": postures.TakePose,
    "play": gestures.Play,
    "point_at": aiming.PointAt,
    "reach": aiming.ReachFor,
    "pick_up": handling.PickUp,
    "give": handling.Give,
    "drop": carrying.Drop,
    "throw": handling.Throw,
    "catch": catching.Catch,
    "carry": carrying.Carry,
    "drag": dragging.Drag,
    "eat": eating.Eat,
    "pour": pouring.PourOut,
    "hug": greetings.Hug,
    "high_five": greetings.HighFive,
    "hold_hands": hand_holding.HoldHands,
    "let_go": hand_holding.LetGo,
    "search": searching.SearchBody,
    "punch": strikes.Punch,
    "kick": strikes.Kick,
    "push": strikes.Push,
    "swing": strikes.Swing,
    "guard": defences.Guard,
    "block": defences.Block,
    "dodge": defences.Dodge,
    "duck": defences.Duck,
    "fight": fights.Fight,
    "handshake": touching.Handshake,
    "open": opening.Open,
    "close": opening.Close,
    "exit": passing.Exit,
    "enter": passing.Enter,
    "ride": ride.RideTo,
    "draw": drawing.Draw,
    "lean_on": leaning.LeanOn,
    "pet": petting.Pet,
    "narrator.speak": speech.Narrate,
    "sound.play": speech.PlaySound,
    "camera.follow": camera_moves.Follow,
    "camera.close_up": camera_moves.CloseUp,
    "camera.wide": camera_moves.Wide,
    "camera.pan": camera_moves.Pan,
    "camera.shake": camera_moves.ShakeCamera,
    "camera.slow_motion": camera_moves.SlowMotion,
    "camera.auto": camera_moves.Auto,
    "prop.show": showing.ShowProp,
    "prop.hide": showing.HideProp,
    "prop.move_to": gliding.MoveProp,
    "prop.animate": animating.Animate,
    "prop.pulse": accents.Pulse,
    "prop.wiggle": accents.Wiggle,
    "prop.highlight": accents.Highlight,
    "prop.set_text": contents.SetText,
    "prop.next": contents.NextItem,
    "prop.count_to": contents.CountTo,
    "prop.start": contents.StartTimer,
    "prop.pause": contents.PauseTimer,
    "prop.set_data": contents.SetData,
}
_GESTURES = dict.fromkeys((*catalog.names("gestures"), *catalog.names_of_creature_gestures()), gestures.Gesture)
ACTIONS = _BUILT_IN | {name: kind for name, kind in _GESTURES.items() if name not in _BUILT_IN}

# What actions `ensure` on their way. Users cannot ask for these, but journals hold their names.
_GOALS: dict[str, type[Action]] = {
    "goal.stand_up": StandUp,
    "goal.travel": travel.Travel,
    "goal.step_up_to": positioning.StepUpTo,
    "goal.lift": lifting.Lift,
    "goal.set_down": lifting.SetDown,
    "goal.scoop": cradling.Scoop,
    "goal.lower": cradling.Lower,
    "goal.meet": positioning.Meet,
}
_KINDS = ACTIONS | _GOALS
_NAMES = {kind: name for name, kind in (_BUILT_IN | _GOALS).items()}

OWN_GESTURE = "gesture"  # the `kind` of a task that is one of the scene's own
PLUGINS_OWN = "plugin"  # and of one that a plugin carries out

# The first release's. A scene or a plugin may be older than any other name, so its own action of that name wins.
_RESERVED = {
    *("walk_to", "run_to", "chase", "wander", "jump", "face", "look_at", "feel", "speak", "think", "ragdoll"),
    *("recover", "wait", "wait_for", "signal", "clear_reactive_actions", "together", "sit", "stand", "pose", "play"),
    *("point_at", "reach", "pick_up", "give", "drop", "throw", "search", "punch", "kick", "push", "handshake"),
    *("prop.show", "prop.hide", "prop.move_to"),
}
GIVE_WAY = frozenset(name for name in ACTIONS if "." not in name or name.startswith("prop.")) - _RESERVED


def offers() -> Offers:
    """The description and the schema of each action, from which every client learns of it."""
    plain, about = Offer.of(gestures.Gesture), catalog.creature_gesture_summaries() | catalog.gesture_summaries()
    described = {
        name: Offer.of(kind) if name in _BUILT_IN else structs.replace(plain, about=about[name])
        for name, kind in ACTIONS.items()
    }
    return {name: structs.replace(offer, gives_way=name in GIVE_WAY) for name, offer in described.items()}


def kind_of(task: Task) -> type[Action]:
    if task.kind == OWN_GESTURE and task.action != "together":
        return gestures.Gesture
    if task.kind == PLUGINS_OWN and task.action != "together":
        return PluginAction
    return kind_named(task.action, task.role)


def kind_named(action: str, role: Role) -> type[Action]:
    """The class of the action that a performer of that role knows by that name."""
    return _KINDS.get(action if role == "actor" or action in FOR_EVERY_ROLE else f"{role}.{action}", PluginAction)


def action_of(task: Task) -> Action:
    kind = kind_of(task)
    return PluginAction() if kind is PluginAction else coerce(task.args, kind, task.path)


def name_of(kind: type[Action]) -> str:
    return _NAMES[kind]


def needs_legs(task: Task) -> bool:
    """Whether the task, or any part of a `together`, has to wait while its actor is down."""
    return any(kind_of(part).needs_legs for part in together.parts_of(task))
