"""Makes the Mailman lists business@ and official@lists.example.org, as Agora has its own.

They keep Mailman's default limits, rewrite every From, and send replies to talk@lists.example.org.

Usage: lists.py MAILMAN_CFG
"""

import sys

from mailman.app.lifecycle import create_list
from mailman.config import config
from mailman.core.initialize import initialize
from mailman.interfaces.domain import IDomainManager
from mailman.interfaces.mailinglist import DMARCMitigateAction, ReplyToMunging
from mailman.interfaces.usermanager import IUserManager
from zope.component import getUtility


def make_lists(config_file: str) -> None:
    initialize(config_file)
    getUtility(IDomainManager).add("lists.example.org")
    assert "offline" in config.plugins
    names = ("nomicd", "reader", "ada", "bo", "cy", "di")
    members = [getUtility(IUserManager).create_address(f"{name}@example.org") for name in names]
    for name in ("business", "official"):
        forum = create_list(f"{name}@lists.example.org")
        forum.subject_prefix = f"{name[:3].upper()}: "
        forum.send_welcome_message = False
        forum.digests_enabled = False
        forum.reply_goes_to_list = ReplyToMunging.explicit_header
        forum.reply_to_address = "talk@lists.example.org"
        forum.dmarc_mitigate_action = DMARCMitigateAction.munge_from
        forum.dmarc_mitigate_unconditionally = True
        for member in members:
            forum.subscribe(member)
    config.db.commit()


make_lists(sys.argv[1])
