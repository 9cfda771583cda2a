"""One HTTP exchange with a model server."""

import ssl
from functools import cached_property
from typing import NamedTuple

import httpx

from loom_pipeline.errors import InputError, ProviderUnusable
from loom_pipeline.providers.addresses import host_of, is_loopback
from loom_pipeline.providers.failures import RetryableError, quoted
from loom_pipeline.providers.json_text import map_strings, parse_json
from loom_pipeline.providers.keys import ApiKey
from loom_pipeline.providers.wire import Json, as_object
from loom_pipeline.storage import without_surrogates
from loom_pipeline.version import __version__

CONNECT_SECONDS = 10
LARGEST_RESPONSE_BYTES = 20_000_000


class HttpResponse(NamedTuple):
    """The key is gone from `body` and `text`, should the server have echoed it."""

    status: int
    headers: httpx.Headers
    # Empty unless the response was a JSON object.
    body: Json
    text: str


class Transport:
    def __init__(self, url: str, key: ApiKey, headers: dict[str, str]) -> None:
        self._url = url
        self._key = key
        self._headers = headers | {"content-type": "application/json", "user-agent": f"loom/{__version__}"}
        # One client for each request in flight: httpx's own pool takes quadratic time in its connections.
        self._clients: list[httpx.AsyncClient] = []
        self._idle: list[httpx.AsyncClient] = []

    async def post(self, content: bytes) -> HttpResponse:
        client = self._idle.pop() if self._idle else self._new_client()
        try:
            async with client.stream(
                "POST", self._parsed_url, content=content, headers=self._headers
            ) as response:
                received = bytearray()
                async for chunk in response.aiter_bytes():
                    received += chunk
                    if len(received) > LARGEST_RESPONSE_BYTES:
                        raise RetryableError("spoiled", "a response without end")
            return self._cleaned(response, received.decode("utf-8-sig", errors="replace"))
        except (httpx.InvalidURL, UnicodeError):
            failure: Exception = ProviderUnusable(f"{self._url} is not a valid URL. Check its host name.")
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            failure = self._unreachable(error)
        except (httpx.HTTPError, OSError) as error:
            failure = RetryableError("dropped", f"the connection broke: {self._describe(error)}")
        finally:
            self._idle.append(client)
        # Raised out here, so that it does not carry httpx's error, which holds the request's headers.
        raise failure

    async def close(self) -> None:
        for client in self._clients:
            await client.aclose()

    def _new_client(self) -> httpx.AsyncClient:
        try:
            client = httpx.AsyncClient(
                verify=self._tls,
                trust_env=not is_loopback(self._url),
                follow_redirects=False,
                timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL):
            raise InputError(
                f"Cannot set up a connection to {host_of(self._url)}. Check HTTPS_PROXY, ALL_PROXY and "
                "SSL_CERT_FILE; a SOCKS proxy needs `pip install 'httpx[socks]'`."
            ) from None
        self._clients.append(client)
        return client

    @cached_property
    def _parsed_url(self) -> httpx.URL:
        return httpx.URL(self._url)

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Loading the certificates is slow, so it is done once, and only for https."""
        if self._url.startswith("https:"):
            context = httpx.create_ssl_context()
            # httpx alone does not know the system's store, which is where a company adds its own authority.
            context.load_default_certs()
            return context
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def _cleaned(self, response: httpx.Response, text: str) -> HttpResponse:
        value = parse_json(text)
        # Gemini wraps an error in a list.
        parsed = as_object(value[0] if isinstance(value, list) and value and response.is_error else value)
        is_reply = response.is_success and not parsed.get("error")
        hide = self._key.hide_in_reply if is_reply else self._key.hide_in_error
        try:
            body = map_strings(parsed, lambda string: without_surrogates(hide(string)))
        except RecursionError:
            body, text = {}, ""
        # Made from the body where there is one, since JSON escapes could disguise the key.
        return HttpResponse(response.status_code, response.headers, body, str(body) if body else hide(text))

    def _unreachable(self, error: Exception) -> Exception:
        if "CERTIFICATE_VERIFY_FAILED" not in str(error):
            return RetryableError("unreachable", self._describe(error))
        return ProviderUnusable(
            f"The certificate of {host_of(self._url)} is not trusted ({self._describe(error)}). "
            "If the server or a proxy has its own authority, set SSL_CERT_FILE to its PEM file."
        )

    def _describe(self, error: Exception) -> str:
        return quoted(self._key.hide_in_error(str(error))) or type(error).__name__
