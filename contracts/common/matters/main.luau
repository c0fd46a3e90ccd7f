--!strict
contract {
    title = "Matters",
    interface = 1,
    summary = "Proposals and other matters, and the votes on them.",
    needs = { "roster", "statutes" },
}

-- The game gives each kind of matter a Status, may refuse "proposed" and "voted", and answers "counting".

local docket = require("./docket")

class { name = "proposal" }
switch { name = "Voted", of = "proposal", internal = true, keyed = true }
words {
    name = "option",
    values = { "FOR", "AGAINST", "DEFERENTIAL" },
    aliases = { yes = "FOR", no = "AGAINST", DEF = "DEFERENTIAL" },
}

action {
    name = "propose",
    says = { "@propose" },
    clause = "Proposals",
    help = "Submit a proposal.",
    example = 'I submit a proposal titled "Tea": {Enact a rule titled "Tea" with the text: {Tea is at four.}.}',
    by = "player",
    act = function(player, said)
        local proposal = docket.open("proposal", "Proposal", said.text, player, said.title)
        emit("proposed", { actor = player, matter = proposal, class = said.class })
        emit("proposal submitted", { proposal = proposal })
        -- Last, so that it can say which sentences would run.
        docket.publish(proposal)
    end,
}

action {
    name = "vote",
    says = {
        "@vote",
        "(change|switch) my vote [on <matter: name>] to <option: option>",
        "vote <option: option> on (call for judgment <cfj: number>|declaration of victory <dov: number>)",
        "vote <option: option> (call for judgment <cfj: number>|declaration of victory <dov: number>)",
    },
    help = "Vote on a matter, in place of any earlier vote.",
    example = "I vote FOR Proposal 1.",
    by = "player",
    tags = { "vote" },
    act = function(player, said)
        check(said.count == nil or said.count == 1, "a player casts one vote on a matter")
        local written = if said.cfj
            then `CfJ {said.cfj}`
            elseif said.dov then `DoV {said.dov}`
            else said.matter
        local matters = if written == "all" then members("open matter") else { docket.meant(written) }
        check(#matters > 0, "no matter is open")
        for _, matter in matters do
            check(is(matter, "open matter"), `{matter} is {matter.Status}`)
            emit("voted", { actor = player, matter = matter, option = said.option })
            local ballots = matter.Ballots or {}
            ballots[player] = said.option
            matter.Ballots = ballots
            say(`{player} votes {said.option} on {matter}.`)
            mention(matter)
            if is(matter, "proposal") and not entry(matter, "Voted", player) then
                set_entry(matter, "Voted", player, true)
                emit("first vote", { voter = player, proposal = matter })
            end
        end
    end,
}

offer { name = "meant", run = docket.meant }
offer { name = "listed", run = docket.listed }
offer { name = "submit", run = docket.submit, rules_only = true }
offer { name = "settle", run = docket.settle, rules_only = true }
