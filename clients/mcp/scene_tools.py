"""The tools for scenes. A model reads their docstrings and their arguments' descriptions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from mcp.server.mcpserver import Context, Image
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from stickstage.clients.mcp import guides
from stickstage.clients.mcp.advice import NOT_AS_WRITTEN, advised, explaining, with_warnings
from stickstage.clients.mcp.shared_stack import SharedStack
from stickstage.clients.mcp.workspace import Workspace, Written
from stickstage.clients.python.checking import Checked, Finding, check_on
from stickstage.clients.python.clip_preview import Preview, preview_on
from stickstage.clients.python.exporting import Framing, export_on, studio_of
from stickstage.clients.python.films import Progress, render_on, sheet_on
from stickstage.clients.python.output.extensions import EXTENSIONS, WITH_ALPHA, any_of, extension_of
from stickstage.clients.python.output.provenance import scratch_folder
from stickstage.clients.python.output.recordings import is_numbered
from stickstage.clients.python.output.writer import Inputs, named_file
from stickstage.clients.python.stack.player import OpenScene
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.keypoints.points import BODY_POINTS
from stickstage.formats.scene.kinds import is_studio_scene
from stickstage.protocol.client.recording import PoseKind
from stickstage.protocol.client.studio import Lod, View
from stickstage.protocol.errors import InputError

ToolContext = Context[Any, Any]
Scene = Annotated[
    str | dict[str, Any], Field(description="The whole scene, as YAML or JSON text; or the name of a scene file.")
]
Size = Annotated[str | None, Field(description="480p, 720p, 1080p, vertical, square or WIDTHxHEIGHT.")]
Fps = Annotated[float | None, Field(description="Frames a second, instead of the scene's.")]
Start = Annotated[float | None, Field(description="Leaves out what comes before this many seconds.")]
End = Annotated[float | None, Field(description="Leaves out what comes after this many seconds.")]
StudioView = Annotated[View | None, Field(description="For a studio scene, instead of its own camera.")]

OUTPUT_HELP = f"An {any_of(EXTENSIONS)} to write. Only {any_of(WITH_ALPHA)} keeps a transparent background."
SHOWN_JOINTS = ("pelvis", "crown", *(name for name in BODY_POINTS if not name.startswith(("eye", "ear"))))


class SceneTools:
    def __init__(self, workspace: Workspace, shared_stack: SharedStack) -> None:
        self._workspace, self._shared_stack = workspace, shared_stack

    async def learn(
        self,
        call: ToolContext,
        topic: Annotated[
            str, Field(description=f"One of {', '.join(guides.TOPICS)}; an action; or a type of prop.")
        ] = "scenes",
    ) -> str:
        """Teaches the formats. Call it before you write anything.

        "scenes" is the whole scene format with examples, and "studio" the format that `pose` takes. The other topics
        list names with a line on each. An action's name gives its arguments and their limits, and a type such as
        "chart" or "row" its keys.
        """
        with explaining():
            return await self._shared_stack.run(call, lambda stack, _: guides.lesson(topic, stack.ask))

    async def check(
        self,
        call: ToolContext,
        scene: Scene,
        save_as: Annotated[
            str | None, Field(description="A .yaml file to keep it in if it has no errors, for later calls to name.")
        ] = None,
    ) -> str:
        """Finds every error in a scene, with its line and its remedy. Then plays it unseen, and says how long it lasts
        and what went amiss: faults, such as a target that cannot be reached or a line that is cut off, and warnings,
        such as a speaker off screen.
        """

        def work(stack: WarmStack, report: Progress) -> Checked:
            try:
                return check_on(stack, self._stage_scene(scene), progress=report)
            except InputError as error:
                return Checked(False, None, [Finding.of(error)])

        with explaining(scene):
            checked = await self._shared_stack.run(call, work)
        if checked.count("error"):
            raise ToolError(_findings(checked, scene))
        with explaining(scene):
            saved = f" It is saved as {self._workspace.save(scene, save_as)}." if save_as else ""
        return f"No errors. It plays for {checked.seconds:.1f} s.{saved}\n{_findings(checked, scene)}".strip()

    async def sheet(
        self,
        call: ToolContext,
        scene: Scene,
        frames: Annotated[int, Field(description="How many. 1 is a large picture of the start.", ge=1, le=64)] = 12,
        start: Start = None,
        end: End = None,
    ) -> list[Image | str]:
        """Shows a scene as one image: a grid of evenly spaced frames with their times. It is quicker than a render, and
        writes no file. Use it to judge staging and timing, and narrow `start` and `end` to look closely at a moment.
        """

        def work(stack: WarmStack, report: Progress) -> bytes:
            with self._checked_on_error(stack, scene) as opened, scratch_folder() as folder:
                path = Path(folder, "sheet.png")
                sheet_on(stack.playing(opened), path, frames=frames, start=start or 0.0, end=end, progress=report)
                return path.read_bytes()

        with explaining(scene) as warnings:
            png = await self._shared_stack.run(call, work)
        return [Image(data=png, format="png"), with_warnings("The frames run left to right, then down.", warnings)]

    async def preview_clip(
        self,
        call: ToolContext,
        clip: Annotated[str, Field(description="A clip's or a capture's file, or a built-in gesture's name.")],
        figure: Annotated[str, Field(description="Who plays it.")] = "stick",
        yaw: Annotated[float | None, Field(description="Degrees from the front. By default, three views.")] = None,
        name: Annotated[str, Field(description="Which of a glTF file's animations.")] = "",
    ) -> list[Image | str]:
        """Shows a clip as one image: onion skins, and the paths of its hands and feet. Use it to judge poses, arcs and
        spacing before you `play` it.
        """

        def work(stack: WarmStack, _: Progress) -> bytes:
            preview = Preview(clip, name, figure, () if yaw is None else (yaw,))
            self._workspace.scene(preview.scene(0))  # refuses files outside the folder
            return preview_on(stack, preview)

        with explaining() as warnings:
            png = await self._shared_stack.run(call, work)
        return [Image(data=png, format="png"), with_warnings("Ticks that are far apart are fast.", warnings)]

    async def render(
        self,
        call: ToolContext,
        scene: Scene,
        output: Annotated[str, Field(description=OUTPUT_HELP)],
        size: Size = None,
        fps: Fps = None,
        at: Annotated[float | None, Field(description="The moment that a .png shows, in seconds.")] = None,
        start: Start = None,
        end: End = None,
    ) -> str:
        """Renders a scene to a video, a picture or subtitles, replacing any file of that name."""

        def work(stack: WarmStack, report: Progress) -> str:
            with self._workspace.writing(output) as path, self._checked_on_error(stack, scene) as opened:
                playing = stack.playing(opened)
                render_on(playing, path, size=size, fps=fps, at=at, start=start, end=end, progress=report)
            weight = "" if is_numbered(path) else f" ({path.stat().st_size:,} bytes)"
            return f"Wrote {path.absolute()}{weight}."

        with explaining(scene) as warnings:
            return with_warnings(await self._shared_stack.run(call, work), warnings)

    async def pose(
        self,
        call: ToolContext,
        scene: Annotated[
            str | dict[str, Any],
            Field(description="A studio scene or a lone pose, as YAML or JSON text; or a file's or a preset's name."),
        ],
        view: StudioView = None,
        picture: Annotated[
            Literal["color", "depth", "normal", "openpose"], Field(description="openpose is what ControlNet takes.")
        ] = "color",
        lod: Annotated[Lod | None, Field(description="Bones, flesh (the default) or boxes and cylinders.")] = None,
        size: Size = None,
        at: Annotated[float | None, Field(description="The moment of a scene with keyframes, in seconds.")] = None,
        output: Annotated[
            str | None, Field(description="A .png to keep the picture in, or a .glb for the model.")
        ] = None,
    ) -> list[Image | str]:
        """Poses 3D mannequins by joint angles and hand or foot targets, and shows them. It also says where the main
        joints are and what still collides. Call `learn` with the topic "studio" for the format. Look from two views to
        be sure of a pose.
        """

        def work(stack: WarmStack, _: Progress) -> tuple[bytes, str]:
            with stack.using() as services:
                studio = studio_of(opened := self._workspace.scene(scene), services)
                png = studio.picture(render_pass=picture, at=at, view=view, lod=lod, size=size)
                told = _joint_summary(studio.solve(at=at))
                if output is None:
                    return png, told
                with self._workspace.writing(output) as path:
                    if path.suffix.lower() == ".glb":
                        studio.export(path, lod=lod, at=at)
                    else:
                        extension_of(path, (".png", ".glb"))
                        with named_file(path, Inputs(opened.paths_read())) as file:
                            file.write(png)
                return png, f"Wrote {path.absolute()}.\n{told}"

        with explaining(scene, topic="studio") as warnings:
            png, text = await self._shared_stack.run(call, work)
        return [Image(data=png, format="png"), with_warnings(text, warnings)]

    async def export(
        self,
        call: ToolContext,
        scene: Scene,
        format: Annotated[PoseKind, Field(description="Keypoints as JSON; as pictures; as a data set; depth maps.")],
        output: Annotated[str, Field(description="A folder to write into.")],
        images: Annotated[bool, Field(description="Also writes the rendered frames.")] = False,
        size: Size = None,
        fps: Fps = None,
        view: StudioView = None,
    ) -> str:
        """Writes the pose data of a stage scene or a studio scene, for image and video models: a file for each frame,
        or one annotations file for COCO. It agrees with the rendered frames pixel for pixel.
        """

        def work(stack: WarmStack, report: Progress) -> str:
            framing, folder = Framing.of(size=size, fps=fps, view=view), self._workspace.folder(output)
            opened = self._workspace.scene(scene)
            files = export_on(stack, opened, folder, format, framing, images=images, progress=report)
            span = files[0].name if len(files) == 1 else f"{len(files)} files, {files[0].name} to {files[-1].name},"
            return f"Wrote {span} in {folder.absolute()}."

        with explaining(scene) as warnings:
            return with_warnings(await self._shared_stack.run(call, work), warnings)

    def _stage_scene(self, written: Written) -> OpenScene:
        opened = self._workspace.scene(written)
        if not isinstance(opened.document.tree, dict):
            raise InputError(
                "expected the whole scene, or the name of a file that exists, such as film.yaml", ("scene",)
            )
        if is_studio_scene(opened.document.tree):
            raise InputError("this is a studio scene, which is for `pose` and `export`", ("scene",))
        return opened

    @contextmanager
    def _checked_on_error(self, stack: WarmStack, written: Written) -> Iterator[OpenScene]:
        """One error in a scene brings all the others, so that a model can mend them at once."""
        opened = self._stage_scene(written)
        try:
            yield opened
        except InputError as error:
            if error.file is None or not (checked := check_on(stack, opened)).count("error"):
                raise
            raise ToolError(_findings(checked, written)) from error


def _findings(checked: Checked, written: Written) -> str:
    verdict = "The scene cannot be played. Mend these, and send it again:" if checked.count("error") else NOT_AS_WRITTEN
    head = [] if checked.ok else [verdict]
    return "\n".join([*head, *(f"{own.severity}: {advised(own, written)}" for own in checked.findings)])


def _joint_summary(solution: dict[str, Any]) -> str:
    figures = {
        figure["name"]: {joint: [round(part, 2) + 0 for part in figure["joints"][joint]] for joint in SHOWN_JOINTS}
        for figure in solution["figures"]
    }
    return msgspec.json.encode({"joints_in_metres": figures, "collisions": solution["contacts"]}).decode()
