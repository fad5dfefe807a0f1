"""This server's live rooms. The projector's page and the phones' page both use them."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import platformdirs
import streamlit as st

from recsys_core.room.rooms import Rooms

FOLDER_SETTING = "RECSYS_LAB_DATA"  # an environment variable
SWEEP_SECONDS = 30

ROOMS = Rooms()


def data_folder() -> Path:
    """Return the folder in which the open rooms are stored."""
    if chosen := os.environ.get(FOLDER_SETTING):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("recsys-lab", appauthor=False)


@asynccontextmanager
async def keeping_rooms() -> AsyncIterator[None]:
    """Take up the rooms that were open before. Then store every change, and end idle rooms, until the block ends."""
    ROOMS.keep_in(data_folder(), st.get_option("server.port"))
    if len(ROOMS) == 0:
        for port in ROOMS.store.other_ports:
            print(f"A live room was open on port {port}. If its server has stopped, start the app on that port again.")
    sweeping = asyncio.create_task(_sweep_for_ever())
    try:
        yield
    finally:
        sweeping.cancel()
        ROOMS.store.close()


async def _sweep_for_ever() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        await asyncio.to_thread(ROOMS.sweep)
