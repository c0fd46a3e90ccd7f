"""The rest of the world, in a network namespace within the container: DNS, and the mail host of example.net.

Run as a program, it is that host's SMTP server.
"""

import email
import email.policy
import mailbox
import re
import shutil
import subprocess
import threading
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from pathlib import Path

import dkim
from aiosmtpd.controller import Controller
from terminal import HERE, run, until

SERVER, OUTSIDE = "192.0.2.1", "192.0.2.2"
YOU = "you@example.net"
MAILDIR = HERE / "mail"
KEY = HERE / "dkim.key"


def start():
    key = run(f"openssl genrsa -traditional 1024 | tee {KEY} | openssl rsa -pubout -outform DER 2>/dev/null | base64 -w0")
    mailbox.Maildir(MAILDIR)
    shutil.copy(HERE / "certbot", "/usr/local/bin")
    run(f"""
        ip netns add outside
        ip link add eth0 type veth peer name eth0 netns outside
        ip address add {SERVER}/24 dev eth0 && ip link set eth0 up
        ip -n outside link set lo up
        ip -n outside address add {OUTSIDE}/24 dev eth0 && ip -n outside link set eth0 up
        echo nameserver {OUTSIDE} > /etc/resolv.conf
        printf '127.0.0.1 localhost\n{SERVER} mail.example.org mail\n' > /etc/hosts
        ip netns exec outside dnsmasq --no-resolv --no-hosts --local=/#/ \
            --host-record=mail.example.org,{SERVER} --host-record=mx.example.net,{OUTSIDE} \
            --mx-host=example.org,mail.example.org --mx-host=lists.example.org,mail.example.org \
            --mx-host=example.net,mx.example.net '--txt-record=mail._domainkey.example.net,v=DKIM1; p={key}'
        systemd-run --unit example.net ip netns exec outside python3 {__file__}
    """)


def serve_opendkim():
    """It has a resolver of its own, which would ask the real root servers."""
    run(f"sed -i /^TrustAnchorFile/d /etc/opendkim.conf; echo Nameservers {OUTSIDE} >> /etc/opendkim.conf")


def send(to, text, subject="A move", files=None):
    """Gives the Message-ID."""
    mail = EmailMessage(email.policy.SMTP)
    mail["From"], mail["To"], mail["Subject"] = f"Ada <{YOU}>", to, subject
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="example.net")
    mail.set_content(text)
    for path in files or []:
        mail.add_attachment(path.read_text(), filename=path.name)
    signed = dkim.sign(bytes(mail), b"mail", b"example.net", KEY.read_bytes()) + bytes(mail)
    client = f"import smtplib, sys; smtplib.SMTP('{SERVER}').sendmail('{YOU}', sys.argv[1], sys.stdin.buffer.read())"
    recipient = mail["To"].addresses[0].addr_spec
    subprocess.run(["ip", "netns", "exec", "outside", "python3", "-c", client, recipient], input=signed, check=True)
    return mail["Message-ID"]


def inbox():
    for path in (MAILDIR / "new").iterdir():
        mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        mail.raw = path.read_bytes()
        yield mail


def wait_for(header, words, seconds=180):
    def look():
        return next((mail for mail in inbox() if words in mail.get(header, "")), None)

    return until(f"mail with {words} in {header}", look, seconds)


def reply_to(words):
    mail = wait_for("Subject", words)
    send(mail["Reply-To"] or mail["From"], "Here I am.", f"Re: {mail['Subject']}")


def is_signed(mail):
    """By the record that the guide says to publish."""
    record = "".join(re.findall(r'"(.*?)"', Path("/etc/dkimkeys/mail.txt").read_text()))
    return dkim.verify(mail.raw, dnsfunc=lambda *_, **__: record.encode())


class Delivery:
    async def handle_DATA(self, _server, _session, envelope):
        mailbox.Maildir(MAILDIR).add(envelope.content)
        return "250 OK"


if __name__ == "__main__":
    Controller(Delivery(), hostname="0.0.0.0", port=25, server_hostname="mx.example.net", ready_timeout=60).start()
    threading.Event().wait()
