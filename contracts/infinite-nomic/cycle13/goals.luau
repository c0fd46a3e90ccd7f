--!strict
-- The rule Leaderboards.

local common = require("./common")

local TOKENS = "3 Tokens"
local REWARDS = {
    "Orb Share Privilege",
    "Orb Steal Privilege",
    "Goal Selection Privilege",
    "Extra Vote Privilege",
    "Time Adjustment Privilege",
    TOKENS,
}

-- A goal is a race to `first` of an asset, or else ranks players at the loop's end: `sign` is -1 for the fewest.
type Goal = { text: string, asset: string, first: number?, sign: number? }
local GOALS: { Goal } = {
    { text = "most Coins at the end", asset = "Coin", sign = 1 },
    { text = "first to 10 Nomicubes", asset = "Nomicube", first = 10 },
    { text = "first to 100 Nomicubes", asset = "Nomicube", first = 100 },
    { text = "most Nomicubes at the end", asset = "Nomicube", sign = 1 },
    { text = "first to 100 Coins", asset = "Coin", first = 100 },
    { text = "fewest Coins at the end", asset = "Coin", sign = -1 },
    { text = "fewest Nomicubes at the end", asset = "Nomicube", sign = -1 },
}

class { name = "goal", members = { "Goal 1", "Goal 2", "Goal 3", "Goal 4", "Goal 5", "Goal 6", "Goal 7" } }
switch { name = "Active", of = "goal", default = false }
switch { name = "Reward", of = "goal", values = REWARDS }
-- Who got there first in this loop: several if they tied.
switch { name = "Reached By", of = "goal", type = "list of person", internal = true }

local goals = {}

function goals.note_firsts()
    for number, goal in members("goal") do
        local first = GOALS[number].first
        if first and #goal["Reached By"] == 0 then
            local reached = {}
            for _, holding in owners(GOALS[number].asset) do
                if holding.count >= first then
                    table.insert(reached, holding.owner)
                end
            end
            goal["Reached By"] = reached
        end
    end
end

function goals.someone_has_had_100_coins(): boolean
    return #named("Goal 5")["Reached By"] > 0
end

local function leaders(goal: Holder, terms: Goal): { Holder }
    if terms.sign == nil then
        return goal["Reached By"]
    end
    local best, found = -math.huge, {}
    for _, player in members("player") do
        local score = terms.sign * count(player, terms.asset)
        if score > best then
            best, found = score, {}
        end
        if score == best then
            table.insert(found, player)
        end
    end
    return found
end

-- The sole player who has done best at each goal, by the goal's name.
function goals.judge(): { [string]: Holder }
    local winners = {}
    for number, goal in members("goal") do
        local best = leaders(goal, GOALS[number])
        if #best == 1 and is(best[1], "player") then
            winners[goal.name] = best[1]
        end
    end
    return winners
end

function goals.pay_and_reset(winners: { [string]: Holder }, news: { string })
    for number, goal in members("goal") do
        local winner, reward = winners[goal.name], goal.Reward
        if goal.Active and winner then
            grant(winner, "Orb", 1)
            if reward then
                grant(winner, if reward == TOKENS then "Token" else reward, if reward == TOKENS then 3 else 1)
            end
            local prize = if reward then `1 Orb and its reward, {reward}` else "1 Orb"
            table.insert(news, `{winner} wins {goal} ({GOALS[number].text}) and gains {prize}.`)
        elseif goal.Active then
            table.insert(news, `Nobody wins {goal} ({GOALS[number].text}).`)
        end
    end
    for _, switch in { "Active", "Reward", "Reached By" } do
        common.clear(switch)
    end
end

function goals.listed(): { any }
    local rows, winners = {}, goals.judge()
    for number, goal in members("goal") do
        local text, leader = GOALS[number].text, winners[goal.name]
        table.insert(
            rows,
            { name = goal, text = text, active = goal.Active, reward = goal.Reward, leader = leader }
        )
    end
    return rows
end

action {
    name = "select a goal",
    says = {
        "[randomly] (select|pick|choose|draw|roll [for]) a [random|new] goal [at random|randomly] [for (the|this) loop]",
    },
    clause = "Leaderboards",
    help = "Make a random goal active, if none is.",
    example = "I select a goal.",
    by = "player",
    act = function()
        check(#flipped("Active") == 0, "this loop already has an active goal")
        local number = roll(#GOALS, "the goal")
        local goal = named(`Goal {number}`)
        goal.Active = true
        mention(goal)
        announce(`{goal} is active`, `The goal of this loop is {goal}: {GOALS[number].text}.`)
    end,
}

action {
    name = "select a reward",
    says = {
        "[randomly] (select|pick|choose|draw|roll [for]) a [random] reward [at random|randomly] for <goal: goal> [at random]",
    },
    clause = "Leaderboards",
    help = "Give an active goal a random reward, if it has none.",
    example = "I select a reward for Goal 3.",
    by = "player",
    act = function(_, said)
        local goal = said.goal
        check(goal.Active, `{goal} is not active`)
        check(goal.Reward == nil, `{goal} already has a reward`)
        goal.Reward = REWARDS[roll(#REWARDS, goal.name)]
        announce(`{goal} has a reward`, `The reward for {goal} is {goal.Reward}.`)
    end,
}

return goals
