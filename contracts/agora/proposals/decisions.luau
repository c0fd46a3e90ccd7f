--!strict
local closing = require("lib/closing")
local limits = require("./limits")
local tally = require("./tally")

-- How long the Assessor's report goes on showing a result.
local KEPT_IN_REPORT = 4 * WEEK

local function take_roll(keeper: Holder): any
    local roll = { keeper = keeper, ordinary = 0, democratic = 0 }
    limits.ask()
    for _, player in members("player") do
        if player.Activity == "Active" then
            local first_class, own = player.Class == "First", limits.own(player)
            local weight = if player.Chokey == "Yes" then math.ceil(own / 2) else own
            set_entry(keeper, "Electorate", player, { weight = weight, first_class = first_class })
            roll.ordinary += if weight > 0 then 1 else 0
            roll.democratic += if first_class then 1 else 0
        end
    end
    return roll
end

local function close_at(proposal: Holder, time: Time)
    proposal.Closes = time
    schedule("close", time, proposal)
end

duty {
    name = "distribute",
    every = "week",
    order = 40,
    clause = "2",
    help = "The Promotor distributes the Pool",
    run = function()
        for _, proposal in members("recent decision") do
            if proposal.Result.time <= now() - KEPT_IN_REPORT then
                proposal.Result = nil
                expel(proposal, "recent decision")
            end
        end
        local roll: any = nil
        for _, proposal in members("pooled proposal") do
            expel(proposal, "pooled proposal")
            -- The officer may have settled it by hand.
            if proposal.Status == "Pool" then
                enrol(proposal, "open decision")
                proposal.Status = "Voting"
                roll = roll or take_roll(proposal)
                proposal.Roll = roll
                proposal.Opened = now()
                close_at(proposal, now() + math.round(this()["Voting Days"] * DAY))
                say(`Voting on {proposal}, "{proposal.Title}", is open until {date(proposal.Closes)}.`)
                emit("voting opened", { proposal = proposal })
            end
        end
    end,
}

local function resolve(proposal: Holder, counted: any, outcome: string)
    expel(proposal, "open decision")
    proposal.Status = outcome
    proposal.Tally = tally.summary(counted)
    local electorate: { any }, votes = tally.absent(proposal, counted), {}
    for _, row in counted.rows do
        table.insert(electorate, row.voter)
        votes[row.voter] = tally.most_common(row.votes)
    end
    closing.announce(proposal, outcome == "Adopted", electorate, function(voter)
        return votes[voter]
    end)
    local undone = {}
    for _, clause in if outcome == "Adopted" then carry_out(proposal.Text, proposal) else {} do
        if clause.outcome ~= "done" then
            table.insert(undone, clause)
        end
    end
    proposal.Result = { time = now(), counted = counted, undone = if #undone > 0 then undone else nil }
    enrol(proposal, "recent decision")
    emit("proposal resolved", { proposal = proposal, votes = counted.total })
end

timer {
    name = "close",
    order = 10,
    clause = "5",
    reminds = "player",
    help = "Voting closes",
    run = function(proposal)
        if proposal.Status ~= "Voting" then
            expel(proposal, "open decision")
            return
        end
        local counted = tally.count(proposal)
        local outcome = tally.outcome(proposal, counted)
        local extends = outcome == "Failed Quorum" and not proposal.Extended
        if extends then
            proposal.Extended = true
            close_at(proposal, 2 * now() - proposal.Opened)
        end
        local result = if extends
            then `short of quorum, so voting goes on until {date(proposal.Closes)}`
            else outcome:upper()
        local news = `{proposal}, "{proposal.Title}": {result} ({tally.summary(counted)}).`
        say(news)
        -- At a week's boundary the Assessor's report carries the news.
        if now() ~= start_of("week") then
            announce(`[Assessor] {proposal}: {if extends then "voting extended" else result}`, news)
        end
        if not extends then
            resolve(proposal, counted, outcome)
        end
    end,
}

switch {
    name = "Running Tally",
    of = "proposal",
    internal = true,
    derived = function(proposal): RunningTally?
        if not is(proposal, "open decision") then
            return nil
        end
        local counted: tally.Count = tally.count(proposal)
        local options = { "FOR", "AGAINST", "PRESENT" }
        local counts, voters = {}, {}
        for _, option in options do
            table.insert(counts, { option = option, votes = (counted.total :: any)[option] :: number })
        end
        for _, row in counted.rows do
            local cast: { string } = {}
            for _, option in options do
                local votes: number = (row.votes :: any)[option]
                if votes > 0 then
                    table.insert(cast, if votes > 1 then `{option} x{votes}` else option)
                end
            end
            table.insert(voters, { voter = row.voter, cast = table.concat(cast, ", ") })
        end
        return {
            counts = counts,
            voters = voters,
            absent = tally.absent(proposal, counted),
            note = `Quorum is {counted.quorum}, and {#voters} {if #voters == 1 then "has" else "have"} voted.`,
        }
    end,
}

offer {
    name = "absent",
    run = function(proposal: Holder): { Holder }
        return if is(proposal, "open decision") then tally.absent(proposal, tally.count(proposal)) else {}
    end,
}

offer {
    name = "decide",
    rules_only = true,
    run = function(proposal: Holder, adopts: boolean)
        check(
            is(proposal, "open decision"),
            `{proposal} is not in its voting period; its Status is {proposal.Status}`
        )
        proposal.Decided = if adopts then "Adopted" else "Rejected"
        close_at(proposal, now())
    end,
}

return {}
