"""`serve` and `warm`."""

import argparse
import ipaddress
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path

from ..core.arrays import uncached_kernels
from ..data.store import Store
from ..warmup import warm_up
from .inputs import add_models_argument

AddCommand = Callable[..., argparse.ArgumentParser]
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun")
EVERYWHERE = ("0.0.0.0", "::")


def _say(text: str) -> None:
    print(text, flush=True)


def _bounded(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return whole_number


def _web_address(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise argparse.ArgumentTypeError("must start with http:// or https://")
    return text


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def network_addresses() -> list[str]:
    """This computer's addresses that others may reach, with real adapters before virtual ones."""
    import psutil

    active = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(VIRTUAL_ADAPTERS), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in active and entry.family == socket.AF_INET
    ]
    return [
        str(ip)
        for _, ip in sorted(found, key=lambda item: item[0])
        if not ip.is_loopback and not ip.is_link_local
    ]


def _warm(_: argparse.Namespace | None = None) -> None:
    _say("Preparing the kernels. The first start compiles them, which takes up to a minute.")
    if uncached_kernels:
        _say("No folder can keep them, so every start will. Set NUMBA_CACHE_DIR to a folder of your own.")
    warm_up(_say)


def _announce_when_ready(host: str, port: int, lines: list[str], browser: bool) -> None:
    from http.client import HTTPConnection

    while True:
        try:
            connection = HTTPConnection(host, port)
            connection.request("GET", "/healthz")
            connection.getresponse().read()
            connection.close()
            break
        except OSError:
            time.sleep(0.02)
    _say("\n".join([f"Ensemble Playground is ready at {_url(host, port)}", *lines, "Press Ctrl+C to stop."]))
    if browser:
        webbrowser.open(_url(host, port))


def listen(host: str, port: int) -> socket.socket:
    """`::` takes IPv4 as well, which asyncio's own socket would not."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    bound = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    # asyncio turns Nagle's delay off only where the socket names its protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def _serve(options: argparse.Namespace) -> None:
    try:  # now, rather than after a minute of compiling
        listener = listen(options.host, options.port)
    except (OSError, ValueError) as error:  # the latter where there is no IPv6
        place, reason = f"{options.host}:{options.port}", getattr(error, "strerror", error)
        sys.exit(f"Cannot listen on {place}: {reason}. Try another --port or --host.")
    with listener:
        from ..server.workers import run_workers

        _prepare(options, listener.getsockname()[1])
        run_workers(listener, options.workers)


def _prepare(options: argparse.Namespace, port: int) -> None:
    from ..web.model_runner import MODELS_VARIABLE
    from ..web.site import LESSONS_VARIABLE, URL_VARIABLE, configured_lessons, configured_registry

    host = options.host
    reachable = [_url(address, port) for address in network_addresses()] if host in EVERYWHERE else []
    if options.public_url:
        os.environ[URL_VARIABLE] = options.public_url
    if URL_VARIABLE in os.environ:  # set but empty in a container, whose own address is no use to anyone
        reachable = [url.rstrip("/") + "/" for url in [os.environ[URL_VARIABLE]] if url]
    os.environ[URL_VARIABLE] = reachable[0] if reachable else ""
    if options.lessons:
        os.environ[LESSONS_VARIABLE] = options.lessons
    if options.models is not None:
        os.environ[MODELS_VARIABLE] = str(Path(options.models).resolve())
    Store.configured()  # a mistyped limit stops the start here
    registry = configured_registry()  # and so does a faulty file of models
    _warm()
    if LESSONS_VARIABLE in os.environ:
        configured_lessons(registry)  # a faulty file stops the start here, with one clear message
    lines = [
        f"{'Students can open' if not index else '               or'} {url}"
        for index, url in enumerate(reachable)
    ]
    if not lines and host not in EVERYWHERE and (host == "localhost" or host.startswith(("127.", "::1"))):
        lines = ["Only this computer can open it. For a class, add --host 0.0.0.0"]
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    threading.Thread(
        target=_announce_when_ready, args=(own, port, lines, options.browser), daemon=True
    ).start()


def add_commands(add: AddCommand) -> None:
    serve = add("serve", help="serve the playground and open it in a browser")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets others in (default: %(default)s)")
    serve.add_argument(
        "--port", type=_bounded(0, 65535), default=8000, help="0 picks a free one (default: %(default)s)"
    )
    serve.add_argument("--workers", type=_bounded(1, 64), default=1, help="processes (default: %(default)s)")
    serve.add_argument("--no-browser", dest="browser", action="store_false", help="do not open a browser")
    serve.add_argument(
        "--public-url", type=_web_address, metavar="URL", help="the address that others use, for Share"
    )
    serve.add_argument("--lessons", metavar="FOLDER", help="add your own lessons")
    add_models_argument(serve)
    serve.set_defaults(run=_serve)
    add("warm", help="compile the kernels now, so that the next start is quick").set_defaults(run=_warm)
