--!strict
-- Clauses 1 to 3: blots that come and go without an infraction.

local calendar = require("lib/calendar")
local infractions = require("./infractions")
local spendies = require("lib/spendies")

local blots = {}

setting {
    name = "Expunging Fee",
    default = 7,
    min = 0,
    secured = 1.7,
    help = "The Spendies that remove one Blot.",
}
switch { name = "Last Clemency", type = "time", help = "When the latest Notice of Clemency was issued." }
switch { name = "First Day", type = "time", internal = true }

on {
    name = "first day",
    event = "install",
    run = function()
        this()["First Day"] = this()["First Day"] or now()
    end,
}

local function counted(lots: { Lot }): number
    local total = 0
    for _, lot in lots do
        total += lot.count or hold("it does not say how many Blots")
    end
    check(total > 0, "it names no Blots")
    return total
end

action {
    name = "blot oneself",
    clause = "1",
    help = "Create Blots in your own possession.",
    example = "I create 1 Blot in my possession.",
    says = {
        "@create Blot",
        "create [<number: number>] blot in (my [own]|<to: person>'s) possession",
        "(give|fine|assign|issue) <to: person> [<number: number>] blot [for (this|that|it)]",
        "blot <to: person>",
    },
    act = function(person, said)
        local lots = said.what or { { family = "Blot", count = said.number or 1 } }
        local owner = said.to or lots[1].owner or person
        if owner ~= person then
            for _, office in { "Referee", "Arbitor", "Prime Minister" } do
                if named(office).Holder == person then
                    hold(
                        `the {office} gives Blots only by an investigation or a Cabinet Order, and it names neither`
                    )
                end
            end
            fail(`{person} can create Blots only in eir own possession`)
        end
        grant(person, "Blot", counted(lots))
    end,
}

local function expunge(owner: Holder, number: number)
    local owned = count(owner, "Blot")
    infractions.insist(owned >= number, `{owner} has {if owned == 0 then "no Blots" else `only {owned}`}`)
    if owned > 0 then
        revoke(owner, "Blot", math.min(owned, number))
    end
end

local EXPUNGE = "(expunge|remove|revoke|destroy) <what: Blot> [(from|of) <from: holder>]"

action {
    name = "expunge",
    clause = "2",
    help = "Pay {Expunging Fee} Spendies to remove a Blot from anyone.",
    example = "I pay 7 Spendies to expunge a Blot from myself.",
    says = { "@destroy Blot", EXPUNGE },
    by = "player",
    payment = "optional",
    tags = { "foreign payment" },
    act = function(player, said)
        local number = counted(said.what)
        spendies.charge(player, said, number * this()["Expunging Fee"])
        expunge(said.from or said.what[1].owner or player, number)
    end,
}

action {
    name = "buy off",
    clause = "2",
    unlisted = true,
    says = {
        `(pay (a|the) [required] fee [in order] to) {EXPUNGE}`,
        "buy (off|[the|a] (removal|expungement) of) <what: Blot> [(from|for) <from: holder>]",
        "buy a blot (removal|expungement) [(from|for) <from: holder>]",
    },
    by = "player",
    -- It takes the words that state no price from `expunge`.
    applies = true,
    act = function(player, said)
        local lots = said.what or { { family = "Blot", count = 1 } }
        spendies.take(player, counted(lots) * this()["Expunging Fee"])
        expunge(said.from or lots[1].owner or player, counted(lots))
    end,
}

function blots.fugitives(): { Holding }
    local found = {}
    for _, holding in owners("Blot") do
        if not is(holding.owner, "player") then
            table.insert(found, holding)
        end
    end
    return found
end

-- The end of the week in which this quarter's Notice is owed, unless it was issued or may have been.
function blots.clemency_due(): Time?
    local quarter = calendar.quarter(now())
    local is_issued = (this()["Last Clemency"] or 0) >= quarter
    return if is_issued or this()["First Day"] >= quarter + WEEK then nil else quarter + WEEK
end

action {
    name = "clemency",
    clause = "3",
    help = "As Referee, once a quarter, destroy half of each fugitive's Blots.",
    example = "I issue a Notice of Clemency.",
    says = {
        "(issue|publish|give|post) (a|the|this|the following|this quarter's) [quarterly] notice of clemency [for this quarter]",
        "^[this is (a|the|my)] notice of clemency",
    },
    tags = { "notice" },
    act = function(referee)
        call("offices.exercise", "Referee", referee)
        local last = this()["Last Clemency"]
        check(not last or last < calendar.quarter(now()), `this quarter's was issued at {date(last or 0)}`)
        this()["Last Clemency"] = now()
        for _, holding in blots.fugitives() do
            if holding.count > 1 then
                revoke(holding.owner, "Blot", math.floor(holding.count / 2))
            end
        end
    end,
}

local DIVE = "(issue|invoke) [a|the|my] [following] [cabinet order [of]] dive [cabinet order|order]"
local GRANTING = "(to (grant|give|fine)|granting|giving|fining|and (grant|give|fine))"

action {
    name = "dive",
    clause = "3",
    help = "As Prime Minister, give a player 2 Blots for any grievance.",
    example = "I issue the Cabinet Order of Dive on Bo.",
    says = {
        `{DIVE} (on|upon|against|at|specifying|targeting|naming) <who: player> [{GRANTING} em <number: number> blots]`,
        `{DIVE} {GRANTING} (<who: player> <number: number> blots|<number: number> blots to <who: player>)`,
    },
    act = function(minister, said)
        call("offices.cabinet_order", minister, "Referee")
        check((said.number or 2) == 2, "that order gives 2 Blots")
        grant(said.who, "Blot", 2)
    end,
}

on {
    name = "purity",
    event = "won",
    order = 10,
    run = function(win)
        check(count(win.winner, "Blot") == 0, `{win.winner} has Blots, so cannot win`)
    end,
}

return blots
