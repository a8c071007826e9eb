"""Keeps what is learned up to date, tells of each new habit, and lists and drops habits."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from argls.errors import ArglsError, MissingExtraError
from argls.learning.habits import label_named
from argls.learning.phrases import change_of, origin_of, retirement_of
from argls.learning.profile import ProfileState
from argls.server.arguments import Arguments
from argls.server.features.adapting import ADAPT, ROLL_BACK
from argls.server.session import Session

_OFFERS = {"Adapt again": ADAPT, "Remove it": ROLL_BACK}


class _Learner:
    """Learns on a thread of its own."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._thread = ThreadPoolExecutor(1, "argls-learner")
        self._queued: set[str] = set()
        self._trouble: str | None = None
        self._told: dict[str, ProfileState] = {}
        """For each profile, the state that the editor has last heard of."""
        self._offers: set[asyncio.Task[None]] = set()

    def keep_learning(self, _: object = None) -> None:
        """Also notices what another editor or the command line has changed."""
        settings, loop = self._session.editor_settings, asyncio.get_running_loop()
        if not (name := settings.profile) or not settings.learning or name in self._queued:
            return

        def learn() -> None:
            self._queued.discard(name)
            try:
                analyzer = self._session.documents.analyzer
                before = analyzer.profile(name).last_state(analyzer.tagger)
                loop.call_soon_threadsafe(self._announce, name, before, self._state(name))
                self._trouble = None
            except ArglsError as error:
                if str(error) != self._trouble:
                    loop.call_soon_threadsafe(
                        self._session.show, f"nothing new is learned: {error}"
                    )
                self._trouble = str(error)

        self._queued.add(name)
        self._thread.submit(learn)

    async def list_habits(self, _: Arguments) -> list[dict[str, str]]:
        settings, loop = self._session.editor_settings, asyncio.get_running_loop()
        state = await loop.run_in_executor(self._thread, self._state, settings.profile or "")
        self.keep_learning()
        return [
            dict(zip(("from", "to"), habit.names, strict=True))
            | {"label": change_of(habit, settings), "origin": origin_of(habit, state.lineage)}
            for habit in state.habits
        ]

    async def drop_habit(self, arguments: Arguments) -> None:
        said, target = label_named(arguments.get("from")), label_named(arguments.get("to"))
        settings = self._session.editor_settings
        name = settings.profile or ""

        def drop() -> str:
            analyzer = self._session.documents.analyzer
            habit = analyzer.profile(name).drop_habit(said, target, self._state(name).habits)
            message = f"The habit {change_of(habit, settings)} is dropped, and stays so."
            if self._state(name).tagger.identity != analyzer.tagger.identity:
                message += " Your adapted model may have learned it too, until you roll that back."
            return message

        message = await asyncio.get_running_loop().run_in_executor(self._thread, drop)
        self._session.inform(message)
        self._session.refresh_all()

    def _state(self, name: str) -> ProfileState:
        analyzer = self._session.documents.analyzer
        return analyzer.profile(name).state(analyzer.tagger)

    def _announce(self, name: str, before: ProfileState | None, state: ProfileState) -> None:
        told, self._told[name] = self._told.get(name), state
        if state.retired and not (told and told.retired):
            self._offers.add(offer := asyncio.create_task(self._offer_to_adapt(name)))
            offer.add_done_callback(self._offers.discard)
        if (last := told or before) is state:
            return
        self._session.refresh_all()
        known = {habit.names for habit in (last or state).habits}
        for habit in (habit for habit in state.habits if habit.names not in known):
            self._session.inform(
                f"New habit: {change_of(habit, self._session.editor_settings)} "
                f"({origin_of(habit, state.lineage)}). It applies to every essay in the profile "
                f"{name}. You can drop it in the list of habits."
            )

    async def _offer_to_adapt(self, name: str) -> None:
        offers = [types.MessageActionItem(title) for title in _OFFERS]
        question = types.ShowMessageRequestParams(
            types.MessageType.Warning, f"argls: {retirement_of(name)}", offers
        )
        try:
            choice = await self._session.server.window_show_message_request_async(question)
        except JsonRpcException:
            self._session.show(f"{retirement_of(name)}; you can adapt the model again")
            return
        try:
            if choice and choice.title in _OFFERS and self._session.editor_settings.profile == name:
                await self._session.commands[_OFFERS[choice.title]](Arguments())
        except MissingExtraError:
            self._session.show(
                "adapting needs the training extra; your editor's command to adapt the model "
                "tells you how to get it"
            )
        except ArglsError as error:
            self._session.show(str(error))


def register(session: Session) -> None:
    learner = _Learner(session)
    session.commands |= {
        "argls.listHabits": learner.list_habits,
        "argls.dropHabit": learner.drop_habit,
    }
    session.on_analysed.append(learner.keep_learning)
