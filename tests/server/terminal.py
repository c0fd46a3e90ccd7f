"""The container's root shell, and the guide that is typed into it."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pexpect

HERE = Path(__file__).parent


def run(script, status=0):
    done = subprocess.run(["bash", "-ec", script], cwd="/root", capture_output=True, text=True, input="")
    said = done.stdout + done.stderr
    assert done.returncode == status, f"`{script}` ended with {done.returncode}:\n{said}"
    return said.strip()


def type_in(script, answers):
    """Each answer is a line to type when its pattern is printed, or something to do then."""
    print("#", script)
    env = os.environ | {"DEBIAN_FRONTEND": "teletype", "TERM": "dumb"}
    shell = pexpect.spawn("bash", ["-ec", script], cwd="/root", env=env, encoding="utf-8", timeout=900)
    shell.logfile_read = sys.stdout
    while found := shell.expect([pexpect.EOF, *answers]):
        answer = list(answers.values())[found - 1]
        answer() if callable(answer) else shell.sendline(answer)
    assert shell.wait() == 0, f"this failed:\n{script}"


def until(what, look, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.5)
    return found


def follow_guide(answers, after_step):
    """Types each block marked "sh", and saves each other in the file that the line before it names."""
    for step in re.split(r"^## ", (HERE / "server.md").read_text(), flags=re.MULTILINE)[1:]:
        for before, language, block in re.findall(r"([^\n]*)\n\n```(\w*)\n(.*?)```", step, re.DOTALL):
            if language == "sh":
                type_in(block, answers)
            else:
                Path(re.fullmatch(r"Replace `(.*)` with:", before)[1]).write_text(block)
        if check := after_step.pop(step.split(".")[0], None):
            check(step)
    assert not after_step, f"the guide has no step {list(after_step)}"
