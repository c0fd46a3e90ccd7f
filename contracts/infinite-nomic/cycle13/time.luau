--!strict
-- Phases and loops.

local common = require("./common")
local goals = require("./goals")
local judge = require("./judge")
local mayor = require("./mayor")
local players = require("./players")
local proposals = require("./proposals")
local roman = require("./roman")
local Game: Holder = common.Game

local COLLAPSES_AT = 9
local HELD_BELOW = 8
local EPHEMERAL_ASSETS = {
    "Coin",
    "Nomicube",
    "Currency",
    "Orb Share Privilege",
    "Orb Steal Privilege",
    "Goal Selection Privilege",
    "Extra Vote Privilege",
}

switch { name = "Loop", of = "game", default = 1, min = 1 }
switch { name = "Loop Instability", of = "game", default = 0, called = { "Instability" } }
switch {
    name = "Phase",
    of = "game",
    default = "I",
    accepts = function(numeral)
        return roman.value(numeral) ~= nil
    end,
}

local function someone_must_win()
    goals.note_firsts()
    local is_armed = common.in_force("Someone Must Win") and not goals.someone_has_had_100_coins()
    if is_armed and Game["Loop Instability"] >= HELD_BELOW then
        Game["Loop Instability"] = HELD_BELOW - 1
        say(`Nobody has had 100 Coins in this loop, so Loop Instability falls to {HELD_BELOW - 1}.`)
    end
end

standing {
    name = "someone must win",
    watches = { "Loop Instability", "Coin", "Nomicube" },
    run = someone_must_win,
}

-- Resolves, by number, the proposals whose periods end now. Says whether the cycle goes on.
local function close_proposals(period: string?): boolean
    for _, proposal in members("open matter") do
        if not players.is_won() and proposals.is_closing(proposal, period) then
            proposals.resolve(proposal)
            someone_must_win()
        end
    end
    return not players.is_won()
end

local function clear_the_loop()
    call("statutes.repeal_all", "Ephemeral")
    for _, asset in EPHEMERAL_ASSETS do
        common.destroy_all(asset)
    end
    Game["Loop Instability"] = 0
end

local function is_sunday(): boolean
    return start_of("day") == start_of("week") + 6 * DAY
end

duty {
    name = "phase",
    every = "day",
    on = { "Sunday", "Wednesday", "Friday" },
    order = 10,
    clause = "Loops",
    help = "The phase ends",
    run = function()
        if not close_proposals("phase") then
            return
        end
        Game["Loop Instability"] += 1
        someone_must_win()

        local news, winners = {}, nil
        if Game["Loop Instability"] >= COLLAPSES_AT then
            winners = goals.judge()
            if not close_proposals("loop") then
                return
            end
            clear_the_loop()
            table.insert(
                news,
                `Time collapses, and Loop {Game.Loop} ends. The ephemeral rules and items are gone.`
            )
        end
        if is_sunday() then
            judge.elect(news)
        end

        common.clear("Done This Phase")
        if winners then
            Game.Loop += 1
            Game.Phase = "I"
            goals.pay_and_reset(winners, news)
        else
            Game.Phase = roman.numeral((roman.value(Game.Phase) or 0) + 1)
        end
        if not players.is_won() then
            mayor.elect(news)
            proposals.open_voting(news)
        end
        table.insert(news, `Loop Instability is {Game["Loop Instability"]}.`)
        announce(`Loop {Game.Loop}, Phase {Game.Phase} begins`, table.concat(news, "\n\n"))
    end,
}

timer {
    name = "urgent",
    order = 20,
    clause = "Urgent Class Proposals",
    reminds = "player",
    help = "An urgent proposal closes",
    run = function()
        close_proposals(nil)
    end,
}

return nil
