"""A Mailman plugin that keeps its default posting chain from asking DNS about DMARC."""

from mailman.interfaces.plugin import IPlugin
from mailman.rules import dmarc
from zope.interface import implementer


@implementer(IPlugin)
class Offline:
    resource = None

    def pre_hook(self) -> None:
        dmarc.maybe_mitigate = lambda _list, _address: False

    def post_hook(self) -> None:
        pass
