"""Doing for many requests at once what costs little more than doing it for one."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from anyio import to_thread

from exgen.course.store import StoreError

A = TypeVar("A")
R = TypeVar("R")


class Batched(Generic[A, R]):
    """Calls that arrive while one batch runs go together in the next, so a lone call waits for nothing.

    `run` gives a result for each item. It runs in a thread unless it is `quick`, as a read from SQLite is, which waits
    for nobody. If it fails, and not because the database does, the batch is halved until the fault is one caller's own.
    """

    def __init__(self, run: Callable[[Sequence[A]], Sequence[R]], *, quick: bool = False) -> None:
        self._run, self._quick = run, quick
        self._waiting: list[tuple[A, asyncio.Future[R]]] = []
        self._running: asyncio.Task[None] | None = None

    async def __call__(self, item: A) -> R:
        result: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        self._running = self._running or asyncio.create_task(self._drain())
        return await result

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)
        self._running = None

    async def _settle(self, batch: list[tuple[A, asyncio.Future[R]]]) -> None:
        items = [item for item, _ in batch]
        try:
            results = self._run(items) if self._quick else await to_thread.run_sync(self._run, items)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, StoreError):
                await self._settle(batch[: len(batch) // 2])
                await self._settle(batch[len(batch) // 2 :])
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
            return
        for (_, future), result in zip(batch, results, strict=True):
            if not future.done():
                future.set_result(result)
