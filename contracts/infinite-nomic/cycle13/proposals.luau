--!strict
-- The three classes of proposal: who submits and votes, when they pass, and what they may change.

local common = require("./common")
local Game: Holder = common.Game

local URGENT_PERIOD = 2 * DAY
local MOST_AGAINST_URGENT = 2
local PHASES_TO_WAIT = { Standard = 1, Transtemporal = 3 }
local DEFAULT_KIND = { Standard = "Ephemeral", Transtemporal = "Persistent" }
-- The state that only ephemeral rules provide for, which is all that a standard proposal may alter.
local EPHEMERAL_STATE = { "Mayor", "Currency" }

switch {
    name = "Status",
    of = "proposal",
    values = { "Pending", "Voting", "Enacted", "Failed", "Withdrawn" },
    default = "Pending",
}
switch {
    name = "Class",
    of = "proposal",
    values = { "Standard", "Urgent", "Transtemporal" },
    default = "Standard",
}
switch { name = "Phases Waited", of = "proposal", default = 0, internal = true }
switch { name = "Approved By", of = "proposal", type = "list of person", internal = true }
-- Each voter's option, by name.
switch { name = "Extra Votes", of = "proposal", internal = true }

local function open_proposal(written: string?): Holder
    local proposal = call("matters.meant", written)
    check(is(proposal, "open matter"), `{proposal} is {proposal.Status}`)
    return proposal
end

local function require_option(option: string)
    check(option == "FOR" or option == "AGAINST", "a vote is FOR or AGAINST")
end

on {
    name = "submission",
    event = "proposed",
    run = function(event)
        local proposal = event.matter
        proposal.Class = event.class
        if proposal.Class == "Urgent" then
            common.require_reputable(event.actor)
            proposal.Status = "Voting"
            schedule("urgent", now() + URGENT_PERIOD, proposal)
        end
    end,
}

on {
    name = "who may vote",
    event = "voted",
    run = function(event)
        require_option(event.option)
        if event.matter.Class == "Urgent" then
            common.require_reputable(event.actor)
        end
    end,
}

on {
    name = "the count",
    event = "counting",
    run = function(event)
        local ballots, extras = event.matter.Ballots or {}, event.matter["Extra Votes"] or {}
        local counts: { [string]: number } = { FOR = 0, AGAINST = 0 }
        for _, player in members("player") do
            if ballots[player] then
                counts[ballots[player]] += 1
            end
            if extras[player] and count(player, "Extra Vote Privilege") > 0 then
                counts[extras[player]] += 1
            end
        end
        return counts
    end,
}

action {
    name = "extra vote",
    says = {
        "(cast|use) (an|my) extra vote [privilege] [to vote] <option: option> [[on] <matter: name>]",
        "cast (an|my) extra <option: option> vote [on <matter: name>]",
    },
    clause = "Standard Class Proposal",
    help = "A second vote on a standard proposal, counted if you hold an Extra Vote Privilege at the close.",
    example = "I cast an extra vote FOR Proposal 1.",
    by = "player",
    act = function(player, said)
        local proposal = open_proposal(said.matter)
        require_option(said.option)
        check(proposal.Class == "Standard", "only a standard proposal takes extra votes")
        local extras = proposal["Extra Votes"] or {}
        extras[player] = said.option
        proposal["Extra Votes"] = extras
        say(`{player}'s one extra vote on {proposal} is {said.option}.`)
        if count(player, "Extra Vote Privilege") == 0 then
            say(`It counts only if {player} has an Extra Vote Privilege at the close.`)
        end
    end,
}

local function retract(player: Holder, proposal: Holder, switch: string): boolean
    local votes = proposal[switch] or {}
    local had_voted = votes[player] ~= nil
    votes[player] = nil
    proposal[switch] = votes
    return had_voted
end

action {
    name = "retract",
    says = { "@retract" },
    clause = "Proposals",
    help = "Take back your vote.",
    example = "I retract my vote on Proposal 1.",
    by = "player",
    act = function(player, said)
        local proposal = open_proposal(said.matter)
        local retracted = retract(player, proposal, "Ballots") or retract(player, proposal, "Extra Votes")
        check(retracted, `{player} has not voted on {proposal}`)
        say(`{player} retracts eir vote on {proposal}.`)
    end,
}

action {
    name = "retract an extra vote",
    says = { "(retract|withdraw) my extra vote [on <matter: name>]" },
    clause = "Standard Class Proposal",
    help = "Take back your extra vote.",
    example = "I retract my extra vote on Proposal 1.",
    by = "player",
    act = function(player, said)
        local proposal = open_proposal(said.matter)
        check(retract(player, proposal, "Extra Votes"), `{player} has no extra vote on {proposal}`)
        say(`{player} retracts eir extra vote on {proposal}.`)
    end,
}

action {
    name = "withdraw",
    says = { "@withdraw" },
    clause = "Proposals",
    help = "Withdraw your own proposal.",
    example = "I withdraw Proposal 1.",
    by = "player",
    act = function(player, said)
        local proposal = open_proposal(said.matter)
        check(proposal.Author == player, `{proposal} is {proposal.Author}'s`)
        cancel("urgent", proposal)
        call("matters.settle", proposal, "Withdrawn")
    end,
}

action {
    name = "approve",
    says = { "approve [of] <matter: each name> [as mayor]" },
    clause = "The Mayor",
    help = "The Mayor approves a standard proposal.",
    example = "I approve Proposal 1.",
    by = "player",
    act = function(player, said)
        local proposal = open_proposal(said.matter)
        check(Game.Mayor == player, `{player} is not the Mayor`)
        check(proposal.Class == "Standard", "the Mayor approves only standard proposals")
        local approvers = proposal["Approved By"]
        check(not table.find(approvers, player), `{player} has already approved {proposal}`)
        table.insert(approvers, player)
        proposal["Approved By"] = approvers
        say(`{player} approves {proposal}.`)
    end,
}

on {
    name = "power over rules",
    event = "rule change",
    run = function(event)
        local class = if is(event.instrument, "proposal") then event.instrument.Class else "Urgent"
        local kind = event.kind
            or DEFAULT_KIND[class]
            or fail("an urgent proposal must say whether a new rule is persistent or ephemeral")
        check(kind ~= "Dynastic", "a rule is persistent or ephemeral")
        check(
            class ~= "Standard" or kind ~= "Persistent",
            `a standard proposal cannot {event.change} a persistent rule`
        )
        return kind
    end,
}

on {
    name = "power over state",
    event = "state change",
    run = function(event)
        local state = (event.switch or event.family) :: string
        local is_standard = is(event.instrument, "proposal") and event.instrument.Class == "Standard"
        check(
            not is_standard or table.find(EPHEMERAL_STATE, state),
            `a persistent rule provides for {state}, so a standard proposal cannot alter it`
        )
    end,
}

local proposals = {}

-- Whether it is popular, and why if the votes do not show it.
local function is_popular(proposal: Holder): (boolean, string?)
    if proposal.Class == "Urgent" then
        return proposal.AGAINST <= MOST_AGAINST_URGENT, nil
    elseif proposal.Class == "Transtemporal" or not common.in_force("The Mayor") then
        return proposal.FOR > proposal.AGAINST, nil
    elseif Game.Mayor == nil or not table.find(proposal["Approved By"], Game.Mayor) then
        return false, "no Mayor's approval"
    elseif proposal.Author == Game.Mayor then
        return false, "the Mayor's own"
    end
    return true, "approved by the Mayor"
end

function proposals.resolve(proposal: Holder)
    cancel("urgent", proposal)
    local popular, why = is_popular(proposal)
    call("matters.settle", proposal, if popular then "Enacted" else "Failed", why)
end

-- Whether its voting period ends now, which is at the end of `period`: "phase", "loop" or nil for neither.
function proposals.is_closing(proposal: Holder, period: string?): boolean
    if proposal.Status ~= "Voting" then
        return false
    elseif proposal.Class == "Urgent" then
        return now() >= proposal.Submitted + URGENT_PERIOD
    end
    return period == if proposal.Class == "Standard" then "phase" else "loop"
end

function proposals.open_voting(news: { string })
    for _, proposal in members("open matter") do
        if proposal.Status == "Pending" then
            proposal["Phases Waited"] += 1
            if proposal["Phases Waited"] >= (PHASES_TO_WAIT[proposal.Class] or 1) then
                proposal.Status = "Voting"
                table.insert(news, `The voting period of {proposal} ({proposal.Class}) begins.`)
            end
        end
    end
end

return proposals
