--!strict
-- The office of Judge.

local common = require("./common")
local Game: Holder = common.Game

local ASSENTS_TO_REMOVE = 2

switch { name = "Judge", of = "game", type = "player" }
-- This week's candidacies, the earliest first, each { candidate, stances }. A stance is true for support.
switch { name = "Candidacies", internal = true }
switch { name = "Assents", of = "player", default = false, internal = true }

local function candidacy_of(candidacies: { any }, player: Holder): any
    for _, candidacy in candidacies do
        if candidacy.candidate == player then
            return candidacy
        end
    end
    return nil
end

local OFFICE = "(for|as) [the (office|position) of] judge"

action {
    name = "stand for Judge",
    says = { `(stand|run|nominate myself|become a candidate|(declare|announce) my candidacy) {OFFICE}` },
    clause = "Judges",
    help = "Become a candidate in this week's election.",
    example = "I stand for Judge.",
    by = "player",
    act = function(player)
        common.require_reputable(player)
        local candidacies = this().Candidacies or {}
        check(not candidacy_of(candidacies, player), `{player} is already a candidate this week`)
        table.insert(candidacies, { candidate = player, stances = {} })
        this().Candidacies = candidacies
        say(`{player} is a candidate for Judge.`)
    end,
}

for _, stance in
    {
        { "support", "(support|back|second|endorse|vote for)" },
        { "oppose", "(oppose|object to|vote against)" },
    }
do
    local verb, verbs = stance[1], stance[2]
    action {
        name = `{verb} for Judge`,
        says = {
            `{verbs} <who: player> {OFFICE}`,
            `{verbs} <who: player>'s (nomination|candidacy|bid) {OFFICE}`,
            `{verbs} <who: player>'s candidacy`,
        },
        clause = "Judges",
        help = "Take a side on a candidate, in place of any earlier one.",
        example = `I {verb} Bo for Judge.`,
        by = "player",
        act = function(player, said)
            local candidacies = this().Candidacies or {}
            local candidacy = candidacy_of(candidacies, said.who)
                or fail(`{said.who} is not a candidate this week`)
            check(candidacy.stances[player] ~= (verb == "support"), `{player} already {verb}s {said.who}`)
            candidacy.stances[player] = verb == "support"
            this().Candidacies = candidacies
            say(`{player} {verb}s {said.who} for Judge.`)
        end,
    }
end

action {
    name = "resign",
    says = {
        "(resign|step down) [as|from [the (office|position) of]] judge",
        "(cease|stop) (being|to be) the judge",
    },
    clause = "Judges",
    help = "Stop being the Judge.",
    example = "I resign as Judge.",
    by = "player",
    act = function(player)
        check(Game.Judge == player, `{player} is not the Judge`)
        Game.Judge = nil
    end,
}

action {
    name = "assent",
    says = {
        "(assent|consent|agree) to (removing|remove|the removal of) the judge",
        "(assent|consent|agree) to the judge's removal",
    },
    clause = "Judges",
    help = "Two players' assent removes the Judge.",
    example = "I assent to removing the Judge.",
    by = "player",
    act = function(player)
        local judge = Game.Judge or fail("there is no Judge")
        check(not player.Assents, `{player} has already assented`)
        player.Assents = true
        say(`{player} assents to removing {judge} as Judge.`)
        if #flipped("Assents") >= ASSENTS_TO_REMOVE then
            Game.Judge = nil
            announce("The Judge is removed", `{judge} is no longer the Judge.`)
        end
    end,
}

standing {
    name = "assents lapse",
    watches = { "Judge" },
    run = function()
        common.clear("Assents")
    end,
}

local judge = {}

function judge.standings(): { { name: Holder, support: number, opposition: number } }
    local standings: { any } = {}
    for _, candidacy in this().Candidacies or {} do
        local standing = { name = candidacy.candidate, support = 0, opposition = 0 }
        for _, player in members("player") do
            standing.support += if candidacy.stances[player] == true then 1 else 0
            standing.opposition += if candidacy.stances[player] == false then 1 else 0
        end
        if is(candidacy.candidate, "player") then
            table.insert(standings, standing)
        end
    end
    return standings
end

function judge.elect(news: { string })
    local best = nil
    for _, standing in judge.standings() do
        if standing.support > standing.opposition and (best == nil or standing.support > best.support) then
            best = standing
        end
    end
    if best then
        Game.Judge = best.name
        table.insert(
            news,
            `{best.name} is elected Judge, with {best.support} for and {best.opposition} against.`
        )
    end
    this().Candidacies = nil
end

return judge
