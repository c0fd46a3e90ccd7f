--!strict
contract {
    title = "Intents",
    interface = 1,
    summary = "The windows of dependent actions, claims of error, and ratifying a report.",
    needs = { "players", "offices" },
}

-- The engine keeps the intents themselves, by these settings.
setting {
    name = "Waiting Days",
    rule = "Dependent Actions",
    figure = "at least {} days old",
    default = 4,
    min = 0,
    help = "The wait for objections, consent and notice.",
}
setting {
    name = "Lifetime Days",
    rule = "Dependent Actions",
    figure = "at most {} days old",
    default = 14,
    min = 1,
    help = "The age past which an intent has expired.",
}
setting { name = "Withdrawal Hours", default = 24, min = 0, help = "The wait after an objection is withdrawn." }
setting { name = "Speaker Hours", default = 0, min = 0, help = "The wait after the Speaker objects." }
setting { name = "Speaker", type = "person", help = "Whose objection delays an intent by Speaker Hours." }
setting { name = "Reusable", default = false, help = "Whether one intent can be resolved many times." }
setting {
    name = "Stated Notice",
    default = false,
    help = "Whether an intent can name its own period of notice.",
}
setting {
    name = "Ratifying Days",
    default = 7,
    min = 1,
    max = 365,
    help = "How long a report takes to ratify itself.",
}
setting { name = "Responders", default = "first-class player", help = "Who can support and object." }
setting {
    name = "Ratifying Objections",
    default = 1,
    min = 1,
    help = "How many objections stop a ratification.",
}

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Herald")
    end,
}

action {
    name = "claim an error",
    clause = "5",
    help = "Reply to a report, or name it, and say what is wrong with it. That stops it from ratifying.",
    example = "CoE: the Registrar's report leaves me out.",
    says = { "@coe" },
    act = function(_, said)
        claim_error(said.text)
    end,
}

action {
    name = "withdraw an intent",
    unlisted = true,
    says = { "(withdraw|retract|rescind|cancel) (my|this|that|the) [above|quoted] intent [to <deed: words>]" },
    act = function()
        hold("the daemon knows no rule that lets an intent be withdrawn; it expires if nobody resolves it")
    end,
}

local PADDING = { "the", "latest", "last", "most", "recent", "current", "weekly", "above", "this", "week's" }

-- "the latest Wizard's" names the Wizard's report.
local function report_named(written: string): string
    local kept = {}
    for word in string.gmatch(written, "%S+") do
        if not table.find(PADDING, string.lower(word)) then
            table.insert(kept, (string.gsub(word, "'s$", "")))
        end
    end
    if #kept == 0 then
        hold("it does not say which report; name its office")
    end
    return table.concat(kept, " ")
end

action {
    name = "ratify",
    rule = "Reports and Errors",
    clause = "6",
    help = "Make the latest publication of a report true, without objection.",
    example = "I intend, without objection, to ratify the Registrar's latest report.",
    says = {
        "ratify <report: words> report",
        "ratify [the] [latest|last|most recent] report of <report: words>",
    },
    by = "citizen",
    dependent = function(): { Way }?
        return { { method = "objection", n = this()["Ratifying Objections"] } }
    end,
    act = function(_, said)
        ratify(report_named(said.report))
    end,
}

report {
    name = "intents",
    title = "Intents",
    office = "Herald",
    ratifies = false,
    data = function()
        local open, closed = {}, {}
        for _, intent in intents(now() - WEEK - this()["Lifetime Days"] * DAY) do
            if intent.status == "pending" or intent.status == "ready" then
                table.insert(open, intent)
            elseif (intent.resolved or intent.closes) >= now() - WEEK then
                table.insert(closed, intent)
            end
        end
        return { open = open, closed = closed }
    end,
}
