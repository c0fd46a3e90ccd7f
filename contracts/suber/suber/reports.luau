--!strict
-- Clause 7: the ruleset, and the state of play.

local marks = require("lib/marks")
local tally = require("./tally")

local RECENT = 10

local function last(holders: { Holder }): { Holder }
    return { table.unpack(holders, math.max(1, #holders - RECENT + 1)) }
end

report {
    name = "ruleset",
    title = "The Rules",
    office = "Rulekeepor",
    ratifies = false,
    history = false,
    data = function()
        local rules = {}
        for _, rule in members("rule") do
            table.insert(rules, {
                name = rule,
                title = rule.Title,
                text = rule.Text,
                mutability = rule.Mutability,
                history = if #rule.History > 1 or rule.History[1] ~= "Initial rule" then rule.History else {},
            })
        end
        return { rules = rules, marks = marks.of(members("rule")) }
    end,
}

report {
    name = "players",
    title = "The State of Play",
    office = "Scorekeepor",
    ratifies = false,
    data = function()
        local players, open, closed, cases = {}, {}, {}, {}
        for _, player in members("player") do
            table.insert(
                players,
                { name = player, points = player.Points, wins = player.Wins, activity = player.Activity }
            )
        end
        for _, proposal in members("open proposal") do
            local count = tally.count(proposal)
            table.insert(open, {
                name = proposal,
                author = proposal.Author,
                text = proposal.Text:sub(1, 20000),
                tally = tally.summary(count),
                absent = count.absent,
                marks = marks.lines(proposal) or {},
            })
        end
        for _, proposal in last(members("proposal")) do
            if not is(proposal, "open proposal") then
                table.insert(closed, {
                    name = proposal,
                    author = proposal.Author,
                    status = proposal.Status,
                    tally = proposal.Tally,
                })
            end
        end
        for _, case in last(members("CFJ")) do
            table.insert(
                cases,
                { name = case, question = case.Question, judge = case.Judge, judgement = case.Judgement }
            )
        end
        local turns = named("Turns")
        return {
            players = players,
            open = open,
            closed = closed,
            cases = cases,
            current = turns["Current Player"],
            round = turns["Round Number"],
            majority = this().Majority,
        }
    end,
}

return {}
