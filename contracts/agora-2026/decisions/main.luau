--!strict
contract {
    title = "Decisions",
    interface = 1,
    summary = "Agoran decisions: their ballots, voting strengths, quorum and outcomes.",
    needs = { "registrar", "adop", "referee" },
}

local counting = require("./counting")

class { name = "decision" }
class { name = "unresolved decision" }

local function figure(name: string, default: number, help: string)
    setting { name = name, default = default, min = 1, secured = 2, help = help }
end

figure("Voting Days", 7, "The voting period.")
figure("Extended Days", 14, "The voting period of a decision that would fail quorum.")
figure("Least Quorum", 2, "No quorum is lower, unless there are fewer players.")
figure("Base Strength", 3, "The voting strength of someone whom no rule singles out.")
figure("Most Strength", 15, "No voting strength is higher.")
figure("Blots a Strength", 3, "So many Blots take 1 from voting strength.")
figure("Most Office Strength", 3, "The most that offices add on an ordinary proposal.")
setting {
    name = "Festivity",
    default = 0,
    min = 0,
    help = "Above 0 during a Festival, as the Tailor reports it.",
}
switch {
    name = "Last Voters",
    type = "number",
    min = 0,
    help = "On the referendum resolved last. It sets quorum.",
}

switch {
    name = "Strength Adjustment",
    of = "person",
    default = 0,
    help = "Added to voting strength, for whatever changes that and the daemon does not know.",
}
switch {
    name = "Laudability",
    of = "person",
    default = 0,
    min = 0,
    help = "From the Festivity up, e is Festive.",
}

switch { name = "Quorum", of = "decision", type = "number", min = 1, secured = 3 }
switch { name = "Closes", of = "decision", type = "time", secured = 3 }
switch { name = "Terms", of = "decision", internal = true }
switch { name = "Ballots", of = "decision", internal = true, keyed = true }
-- As it stood when voting closed.
switch { name = "Final Count", of = "decision", internal = true }
switch { name = "Resolved As", of = "decision", type = "text", internal = true }

switch {
    name = "Voters",
    of = "decision",
    type = "number",
    derived = function(matter)
        return #counting.count(matter).rows
    end,
}
switch {
    name = "Outcome",
    of = "decision",
    type = "text",
    derived = function(matter)
        return matter["Resolved As"] or counting.count(matter).outcomes[1]
    end,
}
switch {
    name = "Running Tally",
    of = "decision",
    internal = true,
    derived = function(matter): RunningTally?
        if matter["Final Count"] or matter["Resolved As"] or matter.Terms.method ~= "AI-majority" then
            return nil
        end
        local counted, voters, present = counting.count(matter), {}, 0
        for _, row in counted.rows do
            table.insert(voters, { voter = row.voter, cast = `{row.vote[1] or "PRESENT"}` })
            present += if row.vote[1] then 0 else row.strength
        end
        return {
            counts = {
                { option = "FOR", votes = counted.totals.FOR },
                { option = "AGAINST", votes = counted.totals.AGAINST },
                { option = "PRESENT", votes = present },
            },
            voters = voters,
            absent = counting.absent(matter),
            note = `Votes count by strength. Quorum is {matter.Quorum}, and {#voters} voted so far.`,
        }
    end,
}

require("./ballots")
require("./periods")
require("./report")
require("./reported")
