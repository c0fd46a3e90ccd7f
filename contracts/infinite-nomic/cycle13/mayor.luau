--!strict
-- The ephemeral rules The Mayor and Elected Positions.

local common = require("./common")
local Game: Holder = common.Game

switch { name = "Mayor", of = "game", type = "player" }
-- This phase's nominations, the earliest first, each { nominee, supporters }.
switch { name = "Nominations", internal = true }

local function nomination_of(nominations: { any }, player: Holder): any
    for _, nomination in nominations do
        if nomination.nominee == player then
            return nomination
        end
    end
    return nil
end

local function require_office()
    check(common.in_force("The Mayor"), "the rule The Mayor has been repealed")
end

local OFFICE = "(for|as) [the (office|position) of] mayor"

action {
    name = "nominate",
    says = { `nominate <who: player> {OFFICE}`, `(run|stand) {OFFICE}` },
    clause = "Elected Positions",
    help = "Stand for Mayor in this phase.",
    example = "I nominate myself for Mayor.",
    by = "player",
    act = function(player, said)
        require_office()
        check(said.who == nil or said.who == player, "a player can nominate only emself")
        local nominations = this().Nominations or {}
        check(not nomination_of(nominations, player), `{player} is already nominated in this phase`)
        table.insert(nominations, { nominee = player, supporters = {} })
        this().Nominations = nominations
        say(`{player} is nominated for Mayor.`)
    end,
}

action {
    name = "support for Mayor",
    says = {
        `(support|back|second|endorse|vote for) <who: player> {OFFICE}`,
        `(support|back|second) <who: player>'s (nomination|candidacy|bid) {OFFICE}`,
        "(support|back|second) <who: player>'s [mayoral] nomination",
        "(support|back|second) the nomination of <who: player> [(for|as) mayor]",
    },
    clause = "Elected Positions",
    help = "Back a nominee. You may back several.",
    example = "I support Bo for Mayor.",
    by = "player",
    act = function(player, said)
        require_office()
        local nominations = this().Nominations or {}
        local nomination = nomination_of(nominations, said.who)
            or fail(`{said.who} is not nominated in this phase`)
        check(not table.find(nomination.supporters, player), `{player} already supports {said.who}`)
        table.insert(nomination.supporters, player)
        this().Nominations = nominations
        say(`{player} supports {said.who} for Mayor.`)
    end,
}

on {
    name = "the end of the Mayor",
    event = "repealed",
    run = function(event)
        if event.rule == "The Mayor" then
            Game.Mayor = nil
        end
        if event.rule == "The Mayor" or event.rule == "Elected Positions" then
            this().Nominations = nil
        end
    end,
}

local mayor = {}

-- Those who have left the game count for nothing.
function mayor.standings(): { { name: Holder, support: number } }
    local standings: { any } = {}
    for _, nomination in this().Nominations or {} do
        local support = 0
        for _, supporter in nomination.supporters do
            support += if is(supporter, "player") then 1 else 0
        end
        if is(nomination.nominee, "player") then
            table.insert(standings, { name = nomination.nominee, support = support })
        end
    end
    return standings
end

function mayor.elect(news: { string })
    local best = nil
    for _, standing in mayor.standings() do
        if best == nil or standing.support > best.support then
            best = standing
        end
    end
    if best then
        Game.Mayor = best.name
        table.insert(news, `{best.name} is elected Mayor, with {best.support} in support.`)
    end
    this().Nominations = nil
end

return mayor
