--!strict
-- Winning by philately, and the Stamp Scamp.

-- Rule 2659: it takes a Stamp for each active player.
on {
    name = "philately",
    event = "deal made",
    own = true,
    applies = { "=", "$name", "Philately" },
    run = function(deal)
        local active = 0
        for _, player in members("player") do
            active += if player.Activity == "Active" then 1 else 0
        end
        check(deal.actor.Activity == "Active", `{deal.actor} is not active`)
        check(deal.x == active, `it takes {active} Stamps of different kinds, one for each active player`)
        call("players.win", deal.actor, "by profligately pursuing philately")
    end,
}

-- Rule 2701: a Stamp is rare if it is the only one of its kind.
local function rare_stamps(): { [Holder]: number }
    local supply, rare = {} :: { [string]: number }, {}
    for _, holding in owners("Stamp") do
        supply[holding.asset] = (supply[holding.asset] or 0) + holding.count
    end
    for _, holding in owners("Stamp") do
        rare[holding.owner] = (rare[holding.owner] or 0) + if supply[holding.asset] == 1 then 1 else 0
    end
    return rare
end

local MOST =
    "(more rare stamps than (any|every) other player|more rare stamps than anyone [else]|the most rare stamps)"

action {
    name = "name the Scamp",
    help = "Say who has the most rare Stamps, which makes em the Stamp Scamp.",
    example = "I announce that Bo owns more rare stamps than any other player.",
    says = {
        `(announce|declare) that <who: player> (owns|has|own|have) {MOST}`,
        `^<who: player> (owns|has) {MOST}`,
        `(own|have) {MOST}`,
    },
    act = function(person, said)
        local who, rare = said.who or person, rare_stamps()
        for _, other in members("player") do
            local own, others = rare[who] or 0, rare[other] or 0
            check(other == who or own > others, `{who} has {own} rare Stamps, and {other} has {others}`)
        end
        this()["Stamp Scamp"] = who
    end,
}

local GIFT = "(gain|receive|get) (a|one|1) stamp of (eir|his|her|their) [own] type"

action {
    name = "give as the Scamp",
    help = "As the Stamp Scamp, once a quarter, have another player gain a Stamp of eir own kind.",
    example = "I cause Bo to gain a stamp of eir own type.",
    says = {
        `cause <to: player> to {GIFT}`,
        "cause <to: player> to (gain|receive|get) <what: Stamp>",
        "(grant|award) <to: player> (a|one|1) stamp of (eir|his|her|their) [own] type",
        "@create Stamp",
    },
    -- A grant by anyone else is left for the officer to judge.
    applies = {
        "and",
        { "=", { "has", "Stamp Collection", "Stamp Scamp" }, "$actor" },
        { "if", "$what", 1, 2 },
    },
    act = function(scamp, said)
        local lots: { Lot } = said.what or { { family = "Stamp", count = 1 } }
        local to = said.to or lots[1].owner or scamp
        check(to ~= scamp and is(to, "player"), "the Stamp Scamp gives only to another player")
        check(
            #lots == 1 and lots[1].count == 1 and (lots[1].asset or `{to} Stamp`) == `{to} Stamp`,
            `the Stamp Scamp gives one {to} Stamp`
        )
        allow(this(), "have its Scamp give a Stamp", { per = "quarter" })
        grant(to, `{to} Stamp`)
    end,
}

return {}
