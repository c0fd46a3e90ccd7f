"""What an officer does with a new server, from the guide's first command to removing the package. `run` starts it."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import outside
from terminal import HERE, follow_guide, run, type_in, until

PASSWORD = "a long pass phrase"
LIST = "business@lists.example.org"
GAME, SITE, BACKUP = Path("/var/lib/nomicd"), Path("/var/www/agora"), Path("/var/lib/nomicd-backup/game")
ANSWERS = {
    r"Do you want to continue\? \[Y/n\]": "",
    r"General mail configuration type: ": "Internet Site",
    r"System mail name: ": "example.org",
    r"with dbconfig-common\? \[yes/no\] ": "yes",
    r"(Enter|Retype) new password: |Its password: ": PASSWORD,
    r"Which game.*\] |What is it called.*\] |its first player.*\] ": "",
    r"Reply to it; I am waiting": lambda: outside.reply_to("nomicd test"),
}


def passed(what):
    print(f"ok: {what}")


def unit(key, name="nomicd"):
    return run(f"systemctl show --value -p {key} {name}")


def answer(to, text, files=None):
    """The daemon's reply to a mail."""
    sent = outside.send(to, text, files=files)
    reply = outside.wait_for("In-Reply-To", sent, seconds=400)
    assert outside.is_signed(reply), reply
    return reply.get_body(["plain"]).get_content()


def assert_playing():
    assert (unit("ActiveState"), unit("ActiveState", "nomicd-backup.timer")) == ("active", "active")
    assert "Ada" in answer("nomicd@example.org", "report players")
    assert json.loads(run("nomicd status --json"))["healthy"]
    assert run(f"find {GAME} ! -user nomicd") == ""


def next_monday():
    today = datetime.now(UTC).date()
    return today + timedelta(days=7 - today.weekday())


def first_report(step):
    def quoted(pattern):
        return re.search(pattern, step).groups()

    outside.send(*quoted(r"Mail `(\S+-join@\S+)`"), "")
    outside.reply_to("confirm")
    outside.wait_for("Subject", "Welcome")
    (register, forum), (request, daemon) = re.findall(r"Mail `([^`]+)` to `([^`]+)`", step)
    print(answer(forum, register))
    assert [act["outcome"] for act in json.loads(run("nomicd log --json")) if act.get("actor") == "Ada"] == ["done"]
    assert outside.YOU in run(*quoted(r"`(journalctl[^`]*)`"))
    assert "Ada" in answer(daemon, request)
    assert str(next_monday()) in run(*quoted(r"`(nomicd status)`"))
    assert_playing()
    passed("a receipt and a report, through the list")


def site(_step):
    until("the site", (SITE / "holders/ada.html").exists)
    answer(LIST, "I become inactive.")
    until("the act on the site", lambda: "I become inactive" in run(f"cat {SITE}/history/*.html"))
    answer(LIST, "I become active.")
    run(f"cd /; runuser -u www-data -- find {SITE} -type f ! -name '.*' -exec cat {{}} + >/dev/null")
    passed("the daemon's child keeps the site fresh, and a web server's user can read it")


def staging():
    # A container can drop a restriction without a word, and the trial would then prove nothing.
    process = Path("/proc", unit("MainPID"))
    filters = [re.search(r"Seccomp_filters:\s*(\d+)", (it / "status").read_text())[1] for it in (process, Path("/proc/1"))]
    assert int(filters[0]) > int(filters[1]) and not (process / "root/root/nomicd_test.deb").exists()
    assert run(f"findmnt --task {process.name} --noheadings --output OPTIONS /").startswith("ro")
    run("nomicd contract new bell")
    files = [path for path in Path("/root/bell").iterdir() if path.name in ("main.luau", "text.md") or path.suffix in (".play", ".txt")]
    receipt = answer(LIST, "I stage the attached code for Bell.", files)
    assert json.loads(run("nomicd log --json"))[-1]["outcome"] == "done", receipt
    assert re.search(r"\b[0-9a-f]{12}\b", receipt), receipt
    passed("staged code is tried, under the unit's restrictions")


def roots_commands():
    run("chmod 700 /root; umask 077; nomicd contract new horn; nomicd stage horn; nomicd backup copy; nomicd export out")
    assert "Ada" in run("nomicd -C copy show Ada")
    assert run(f"find {GAME} ! -user nomicd") == ""
    assert "use sudo" in run("cd /; runuser -u nobody -- nomicd status", status=1)
    run("nomicd init other --name Other; cd other; nomicd report ruleset >/dev/null")
    run("cd other; nomicd show Ada", status=1)
    passed("root's commands reach its own files and games, and leave the game its user's")


def mistyped_address():
    said = run(
        f"""nomicd init typo; nomicd -C typo setup --mailbox nomicd@example.org --officer you@exampel.example --relay \
            --imap mail.example.org --smtp mail.example.org:587 --password-command 'echo {PASSWORD}' --wait 60""",
        status=1,
    )
    assert "you@exampel.example bounced" in said, said
    passed("setup says so when its test bounces")


def backup():
    # As if the machine had been off at the hour, which the timer makes up for.
    run("""systemctl stop nomicd-backup.timer
           touch -d '2 days ago' /var/lib/systemd/timers/stamp-nomicd-backup.timer
           systemctl start nomicd-backup.timer""")
    until("the timer's backup", (BACKUP / "BACKUP").exists)
    until("its end", lambda: unit("ActiveState", "nomicd-backup") == "inactive")
    run(f"systemctl start nomicd-backup; test -d {BACKUP}.1")
    run(f"""systemctl stop nomicd
            rm -f {GAME}/game.sqlite*
            cp {BACKUP}/game.sqlite {GAME}
            systemctl start nomicd""")
    assert_playing()
    passed("the timer makes a backup, and root can restore it")


def upgrade():
    run(f"""dpkg-deb --raw-extract {HERE}/nomicd.deb next
            sed -i 's/^Version: .*/&.1/' next/DEBIAN/control
            dpkg-deb -Znone --build next /tmp/next.deb""")
    process, log = unit("MainPID"), run("nomicd log")
    type_in("apt install /tmp/next.deb", ANSWERS)
    assert unit("MainPID") != process and run("nomicd log") == log
    assert Path(f"/proc/{unit('MainPID')}/exe").samefile("/usr/bin/nomicd")
    assert_playing()
    passed("an upgrade restarts the daemon, and keeps the game")

    type_in("apt remove nomicd", ANSWERS)
    assert (unit("ActiveState"), unit("ActiveState", "nomicd-backup.timer")) == ("inactive", "inactive")
    type_in("apt install /tmp/next.deb", ANSWERS)
    assert_playing()
    passed("removal stops the daemon, and the game plays on when the package is back")


def watchdog():
    process, began = unit("MainPID"), time.monotonic()
    print(f"The daemon is frozen, and the watchdog waits {unit('WatchdogUSec')}.")
    run(f"kill -STOP {process}")
    sent = outside.send("nomicd@example.org", "status")
    outside.wait_for("In-Reply-To", sent, seconds=600)
    assert unit("MainPID") != process and run("journalctl -u nomicd").count("Watchdog timeout") == 1
    assert_playing()
    passed(f"the watchdog replaced a frozen daemon, which answered after {time.monotonic() - began:.0f} s")


def purge_and_begin_again():
    type_in("apt purge nomicd", ANSWERS)
    assert (GAME / "game.sqlite").exists() and (BACKUP / "game.sqlite").exists()
    assert run("find /etc/systemd -name 'nomicd*'") == ""
    passed("a purge keeps the game and its backups")

    run(f"rm -r {GAME}; apt-get install -y /tmp/next.deb; umask 077; echo '{PASSWORD}' > secret")
    assert unit("ActiveState") == "inactive" and "nomicd setup" in run("nomicd status", status=1)
    assert "give --mailbox" in run("nomicd setup", status=1) and not any(GAME.iterdir())
    answers = {
        r"Which game.*\] ": "suber",
        r"What is it called.*\] ": "Tuesday",
        r"its first player.*\] ": "Ada",
        r"game's mailbox: ": "nomicd@example.org",
        r"Who hosts it.*\? ": "other",
        r"IMAP server.*\): ": "mail.example.org",
        r"SMTP server.*\): ": "mail.example.org:587",
        r"Your own address: ": outside.YOU,
        r"itself the forum\): ": LIST,
    }
    type_in("sudo nomicd setup --password-file secret --authserv-id mail.example.org", answers)
    run("rm secret; systemctl enable --now nomicd; nomicd doctor")
    assert "Tuesday" in run("journalctl -u nomicd") and "Ada" in answer("nomicd@example.org", "status")
    passed("setup's questions begin another game, with a password file that only root can read")


print(run(f"lintian --allow-root --fail-on error,warning {HERE}/nomicd.deb"))
passed("lintian")
run(f"cp {HERE}/nomicd.deb /root/nomicd_test.deb")
outside.start()
follow_guide(ANSWERS, {"1": lambda _: outside.serve_opendkim(), "6": first_report, "7": site})
for trial in (staging, roots_commands, backup, upgrade, watchdog, purge_and_begin_again, mistyped_address):
    trial()
print("All passed.")
