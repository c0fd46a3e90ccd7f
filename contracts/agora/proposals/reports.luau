--!strict
-- Clause 7: the Promotor's and the Assessor's reports.

local limits = require("./limits")
local marks = require("lib/marks")
local tally = require("./tally")

-- In bytes. A few huge proposals must not keep the rest from being distributed.
local MOST_TEXT = 2000000
-- Of those who have yet to vote.
local MOST_NAMED = 50

local function described(proposal: Holder): any
    return {
        number = tonumber(string.match(proposal.name, "%d+")),
        title = proposal.Title,
        author = proposal.Author,
        coauthors = proposal.Coauthors,
        ai = proposal.AI,
        ii = proposal.II,
        class = proposal.Class,
        status = proposal.Status,
    }
end

-- Gives a function that describes a proposal with its text, for as long as the report has room.
local function texts(): (Holder) -> any
    local room = MOST_TEXT
    return function(proposal: Holder): any
        local row, text = described(proposal), proposal.Text
        if #text <= room then
            row.text, row.marks = text, marks.lines(proposal)
            room -= #text + #table.concat(row.marks or {})
        end
        return row
    end
end

-- Each voter's limit on the newest ordinary decision. Those of one distribution all start the same.
local function starting_limits(open: { Holder }): { any }
    local rows = {}
    for _, voter in if #open > 0 then entries(open[#open].Roll.keeper, "Electorate") else {} do
        table.insert(rows, {
            voter = voter.key,
            ordinary = math.min(voter.value.weight, limits.cap()),
            democratic = if voter.value.first_class then 1 else 0,
        })
    end
    return rows
end

report {
    name = "proposals",
    title = "Proposals",
    office = "Promotor",
    ratifies = false,
    data = function()
        local with_text = texts()
        local decisions, open, pool = members("open decision"), {}, {}
        for _, proposal in decisions do
            local row = with_text(proposal)
            row.closes, row.extended, row.quorum =
                date(proposal.Closes), proposal.Extended == true, tally.count(proposal).quorum
            table.insert(open, row)
        end
        for _, proposal in members("pooled proposal") do
            table.insert(pool, with_text(proposal))
        end
        return { open = open, pool = pool, limits = starting_limits(decisions) }
    end,
}

report {
    name = "votes",
    title = "Votes",
    office = "Assessor",
    ratifies = false,
    history = false,
    data = function()
        local recent, earlier, open = {}, {}, {}
        for _, proposal in members("recent decision") do
            local row, result = described(proposal), proposal.Result
            row.resolved, row.counted, row.undone = date(result.time), result.counted, result.undone
            table.insert(if result.time > now() - WEEK then recent else earlier, row)
        end
        for _, proposal in members("open decision") do
            local row = described(proposal)
            row.closes, row.extended, row.counted =
                date(proposal.Closes), proposal.Extended == true, tally.count(proposal)
            local missing = row.counted.eligible - #row.counted.rows
            row.absent = if missing <= MOST_NAMED
                then tally.absent(proposal, row.counted)
                else { `{missing} voters` }
            table.insert(open, row)
        end
        return { resolved = recent, earlier = earlier, open = open }
    end,
}

return {}
