--!strict
-- Rules 683 and 2528: casting and withdrawing ballots.

local choices = require("./choices")
local counting = require("./counting")
local matters = require("./matters")
local settling = require("./settling")

local function check_open(matter: Holder)
    check(is(matter, "decision"), `no decision on {matters.shown(matter)} has been initiated`)
    check(matters.is_open(matter), `voting on {matter} closed at {date(matter.Closes)}`)
end

local function cast(matter: Holder, voter: Holder, said: Said)
    check_open(matter)
    check(counting.could_vote(matter, voter), `{voter} was not a player when the decision on {matter} began`)
    local ballot, earlier = choices.ballot(said, matter, voter), entry(matter, "Ballots", voter)
    check(
        not earlier or said.changing,
        `{voter} has already voted {earlier and settling.described(earlier)} on {matter}; write "I change my vote"`
    )
    set_entry(matter, "Ballots", voter, ballot)
    mention(matter)
    local later = if ballot.how or ballot.when then " That is settled when voting closes." else ""
    say(`On {matter}, {voter} voted {settling.described(ballot)}.{later}`)
    emit("first vote", { voter = voter, proposal = matter })
end

-- In "I vote for Cy in the Herald election", FOR is no option and Cy is no matter.
local function as_for_a_candidate(said: Said, voter: Holder): Said
    local written = said.option == "FOR" and said.matter or ""
    local name, rest = written:match("^(.-) in (.+)$")
    for _, word in if name then {} else { "for", "as" } do
        name, rest = name or written:match(`^(.-) {word} `), rest or written:match(` {word} (.+)$`)
    end
    for _, matter in matters.open() do
        local candidate = choices.option_called(
            if (name or written) == "myself" then voter.name else name or written,
            matter
        )
        if candidate and matter.Terms.method == "instant runoff" then
            return { option = candidate, matter = rest }
        end
    end
    return said
end

action {
    name = "vote",
    clause = "1",
    help = "Cast your one ballot. It can endorse another voter, or turn on a condition.",
    example = "I vote FOR on Proposal 9400.",
    says = { "@vote" },
    act = function(voter, written)
        local option, excepted = string.match(written.option or "", "^(%u+) except (.+)$")
        written.option = option or written.option
        local said, left_out = as_for_a_candidate(written, voter), matters.numbered(excepted or "")
        if (said.count or 1) ~= 1 then
            hold("each voter has one ballot, which counts for eir whole strength; leave out the number")
        end
        local fitting = {}
        for _, matter in matters.open() do
            local is_many = said.matter == "all" or said.matter == "the rest"
            if choices.suits(said, matter) and not (is_many and entry(matter, "Ballots", voter)) then
                table.insert(fitting, matter)
            end
        end
        if said.matter == "all" and #fitting > 0 and #fitting < #matters.open() then
            say("This leaves out the decisions on which that is no option, or on which e has voted.")
        end
        for _, matter in matters.meant(said.matter, fitting, "no decision with that option is open") do
            if table.find(left_out, matter) then
                say(`This casts no ballot on {matter}.`)
            else
                cast(matter, voter, said)
            end
        end
    end,
}

action {
    name = "retract",
    clause = "1",
    help = "Withdraw your ballot, so that you can vote again.",
    example = "I retract my vote on Proposal 9400.",
    says = { "@retract" },
    act = function(voter, said)
        local voted = {}
        for _, matter in matters.open() do
            if entry(matter, "Ballots", voter) then
                table.insert(voted, matter)
            end
        end
        for _, matter in matters.meant(said.matter, voted, `{voter} has no ballot to withdraw`) do
            check_open(matter)
            local has_voted = entry(matter, "Ballots", voter) ~= nil
            check(has_voted or said.changing, `{voter} has cast no ballot on {matter}`)
            set_entry(matter, "Ballots", voter, nil)
            mention(matter)
            say(
                if has_voted
                    then `{voter} withdrew eir ballot on {matter}.`
                    else `{voter} had not yet voted on {matter}.`
            )
        end
    end,
}

return {}
