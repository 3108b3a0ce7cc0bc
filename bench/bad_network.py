"""A loopback proxy that delays everything by 0 to 200 ms each way, and can be cut off."""

import asyncio
import random
import threading
from contextlib import suppress

_LONGEST_DELAY = 0.2


class BadNetwork:
    def __init__(self, to_port: int) -> None:
        self.is_down = False
        self._to_port = to_port
        self._chance = random.Random(0)
        loop = asyncio.new_event_loop()
        listener = loop.run_until_complete(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port: int = listener.sockets[0].getsockname()[1]
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _connect(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._to_port)
            await asyncio.gather(self._carry(from_phone, to_server), self._carry(from_server, to_phone))
        to_phone.close()

    async def _carry(self, source: asyncio.StreamReader, destination: asyncio.StreamWriter) -> None:
        """An outage here is silent, as on Wi-Fi: nothing arrives, and a connection that lost data is dead."""
        is_dead = False
        while data := await source.read(65_536):
            await asyncio.sleep(self._chance.uniform(0, _LONGEST_DELAY))
            is_dead |= self.is_down
            if not is_dead:
                destination.write(data)
        destination.close()
