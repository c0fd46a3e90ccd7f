--!strict
-- The Assessor's next notice, and when it is due.

type Row = { voter: Holder, strength: number, vote: { string }, remark: string? }

local RESOLVING_DAYS = 7
-- After a voter's name, by eir strength, from 0 up. Any other is written in brackets.
local MARKS = { "", "!", "@", "#", "$", "%", "^", "&", "*" }

local function referenda(): { Holder }
    local found = {}
    for _, matter in members("unresolved decision") do
        if is(matter, "proposal") then
            table.insert(found, matter)
        end
    end
    return found
end

local function described(proposal: Holder, counted: any, marks: { [string]: number }): any
    local sides: { [string]: { string } }, remarks = { FOR = {}, AGAINST = {}, PRESENT = {} }, {}
    local base = named("Decisions")["Base Strength"]
    for _, row in counted.rows :: { Row } do
        local known: string? = if row.strength > 0 then MARKS[row.strength + 1] else nil
        local mark = if row.strength == base then "" else known or `({row.strength})`
        table.insert(sides[row.vote[1] or "PRESENT"], `{row.voter}{mark}`)
        if #mark == 1 then
            marks[mark] = row.strength
        end
        if row.remark then
            table.insert(remarks, `{row.voter} voted {row.remark}.`)
        end
    end
    return {
        number = tonumber(proposal.name:match("%d+") or ""),
        title = proposal.Title,
        author = proposal.Author or "unknown",
        class = proposal.Class,
        ai = proposal.AI,
        sides = sides,
        remarks = remarks,
        voters = counted.voters,
        quorum = counted.quorum,
        totals = counted.totals,
        outcome = counted.outcome,
    }
end

report {
    name = "resolution",
    title = "Resolution of Proposals",
    office = "Assessor",
    draft = true,
    data = function()
        local ready, marks = {}, {}
        for _, proposal in referenda() do
            local counted = call("decisions.count", proposal)
            if counted.is_closed or counted.can_end then
                table.insert(ready, described(proposal, counted, marks))
            end
        end
        local legend = {}
        for _, mark in MARKS do
            if marks[mark] then
                table.insert(legend, { mark = mark, strength = marks[mark] })
            end
        end
        return { ready = ready, legend = legend, base = named("Decisions")["Base Strength"] }
    end,
}

on {
    name = "what the Assessor has yet to do",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, proposal in referenda() do
            local by = proposal.Closes + RESOLVING_DAYS * DAY
            table.insert(due, call("offices.due", "Assessor", `resolve {proposal}`, by, "resolution"))
        end
        return due
    end,
}

return {}
