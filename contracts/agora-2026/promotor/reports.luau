--!strict
-- Rule 1607: the Promotor's report, the draft of eir next distribution, and when each is due.

-- In bytes. A few huge proposals must not keep the rest from being distributed.
local MOST_TEXT = 2000000
-- With so many in the Pool, the newest few may wait.
local CROWDED, MAY_WAIT = 10, 5

local function oldest_first(): { Holder }
    local pooled = members("pooled proposal")
    local place: { [Holder]: number } = {}
    for index, proposal in pooled do
        place[proposal] = index
    end
    table.sort(pooled, function(one: Holder, other: Holder)
        local earlier = (other.Pooled or 0) - (one.Pooled or 0)
        return earlier > 0 or earlier == 0 and place[one] < place[other]
    end)
    return pooled
end

local function described(): { any }
    local rows, room, number = {}, MOST_TEXT, this()["Next Number"]
    for _, proposal in oldest_first() do
        local own, text = tonumber(proposal.name:match("^Proposal (%d+)$") or ""), proposal.Text or ""
        while not own and find(`Proposal {number}`) do
            number += 1
        end
        table.insert(rows, {
            name = proposal,
            number = own or number,
            title = proposal.Title,
            author = proposal.Author or "unknown",
            coauthors = proposal.Coauthors or "",
            ai = proposal.AI,
            class = proposal.Class,
            text = if #text <= room then text else nil,
        })
        number += if own then 0 else 1
        room -= if #text <= room then #text else 0
    end
    return rows
end

report {
    name = "proposals",
    title = "The Proposal Pool",
    office = "Promotor",
    data = function()
        return { pool = described() }
    end,
}

report {
    name = "distribution",
    title = "Distribution of Proposals",
    office = "Promotor",
    draft = true,
    data = function()
        return { pool = described(), quorum = call("decisions.quorum") }
    end,
}

on {
    name = "what the Promotor has yet to do",
    event = "due asked",
    run = function(): { Due }
        local due, pooled = { call("offices.report_due", "Promotor", "week", "proposals") }, oldest_first()
        for place, proposal in pooled do
            local weeks = if #pooled >= CROWDED and place > #pooled - MAY_WAIT then 3 else 2
            local by = start_of("week", proposal.Pooled or now()) + weeks * WEEK
            table.insert(
                due,
                call("offices.due", "Promotor", `distribute "{proposal.Title}"`, by, "distribution")
            )
        end
        return due
    end,
}

return {}
