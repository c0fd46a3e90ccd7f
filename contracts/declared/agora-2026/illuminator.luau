--!strict
-- Rule 2711: winning by radiance.

local TO_WIN = 100

-- When e last won so, since players often go on to say that they win.
switch { name = "Outshone", of = "person", type = "time", internal = true }

local AMOUNT = "<amount: number> [, which is (100 or more|at least 100)]"
local STATED = `(my radiance is [now|currently] {AMOUNT}|I have <amount: number> radiance)`
local OUTSHINE = "(outshine the sun|win [the game] by outshining the sun)"

local function outshine(winner: Holder, said: Said)
    if winner.Outshone == now() and not said.amount then
        return
    end
    -- "My radiance is 104, so I win."
    local mail, radiance = message(), winner.Radiance
    local stated = said.amount
        or tonumber(string.match(string.lower(mail and mail.sentence or ""), "my radiance is (%d+)") or "")
    check(radiance >= TO_WIN, `it takes a Radiance of {TO_WIN} to win, and {winner}'s is {radiance}`)
    check((stated or hold("it does not state the Radiance")) == radiance, `{winner}'s Radiance is {radiance}`)
    call("players.win", winner, "by outshining the sun")
    for _, player in members("player") do
        player.Radiance = if player == winner then 0 else player.Radiance // 2
    end
    winner.Outshone = now()
    say("What this does to Pyrite, fields and Hectares is for the Land Managor.")
end

action {
    name = "outshine the sun",
    help = `Win, by stating your Radiance when it is {TO_WIN} or more.`,
    example = `I announce that my radiance is {TO_WIN}.`,
    says = {
        `(announce|declare|state) [that] {STATED}`,
        `^my radiance is [now|currently] {AMOUNT}`,
        "have <amount: number> radiance",
        `{OUTSHINE} [with [my] <amount: number> radiance|with [a|my] radiance of <amount: number>]`,
    },
    by = "player",
    act = outshine,
}

action {
    name = "win",
    unlisted = true,
    says = { "win [the game]" },
    by = "player",
    -- There are other ways to win.
    applies = {
        "or",
        { "=", { "has", "$actor", "Outshone" }, { "now" } },
        { "do", { "let", "mail", { "message" } }, { "mentions", { "text", "$mail.sentence" }, "radiance" } },
    },
    act = outshine,
}

return {}
