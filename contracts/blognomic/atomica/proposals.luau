--!strict
-- Submitting proposals, and the queue.

local activity = require("./activity")
local hiatus = require("./hiatus")
local votes = require("./votes")
local Game: Holder = "Game" :: any

local MOST_PENDING = 2
local MOST_A_DAY = 3
local SOONEST = 12 * HOUR
local TIMEOUT = 48 * HOUR

switch {
    name = "Status",
    of = "proposal",
    values = { "Pending", "Closed", "Self-Killed", "Enacted", "Failed" },
    default = "Pending",
}
switch { name = "Reason", of = "proposal", values = { "Votes", "Self-Killed", "Vetoed", "Closed" } }
-- By the clock that stops for Hiatus.
switch { name = "Queued At", of = "proposal", type = "time", internal = true }

local proposals = {}

function proposals.fail(proposal: Holder, reason: string)
    proposal.Reason = reason
    call("matters.settle", proposal, "Failed", reason)
end

on {
    name = "submission",
    event = "proposed",
    run = function(event)
        local author, proposal, pending = event.actor, event.matter, 0
        for _, other in hiatus.open_matters("proposal", "Pending") do
            pending += if other.Author == author and other ~= proposal then 1 else 0
        end
        check(pending < MOST_PENDING, `{author} already has {MOST_PENDING} Pending proposals`)
        allow(author, "submit a proposal", { times = MOST_A_DAY, per = "day" })
        proposal["Queued At"] = hiatus.clock()
        proposal.Ballots = { [author] = "FOR" }
        activity.stir(author)
    end,
}

action {
    name = "veto",
    says = { "veto [<matter: each name>]", "(vote|cast a) veto [[on] <matter: name>]" },
    clause = "Dynasties",
    help = "The Emperor fails a proposal at once.",
    example = "I veto Proposal 1.",
    by = "player",
    act = function(player, said)
        local proposal = call("matters.meant", said.matter)
        check(Game.Emperor == player, `{player} is not the Emperor`)
        check(is(proposal, "proposal"), "only a proposal can be vetoed")
        check(is(proposal, "open matter"), `{proposal} is {proposal.Status}`)
        proposals.fail(proposal, "Vetoed")
    end,
}

local function oldest(): Holder?
    for _, matter in members("open matter") do
        if is(matter, "proposal") and (matter.Status == "Pending" or matter.Status == "Self-Killed") then
            return matter
        end
    end
    return nil
end

function proposals.add_duties(add: (Time, () -> ()) -> ())
    local proposal = oldest()
    local queued_at = proposal and hiatus.when(proposal["Queued At"])
    if not (proposal and queued_at) then
        return
    end
    local counts = votes.count(proposal)
    local function enact()
        call("matters.settle", proposal, "Enacted")
    end
    local function vote_down()
        proposals.fail(proposal, "Votes")
    end
    if proposal.Status == "Self-Killed" then
        add(now(), function()
            proposals.fail(proposal, "Self-Killed")
        end)
    end
    if counts.FOR >= Game.Quorum then
        add(queued_at + SOONEST, enact)
    end
    if 2 * counts.AGAINST >= #activity.active() then
        add(now(), vote_down)
    end
    add(queued_at + TIMEOUT, if counts.FOR > counts.AGAINST then enact else vote_down)
end

return proposals
