--!strict
-- Clause 5: the docket.

-- How long a closed case stays on the docket.
local KEPT = 4 * WEEK

report {
    name = "docket",
    title = "The Docket",
    office = "Clerk of the Courts",
    ratifies = false,
    data = function()
        local open, closed = {}, {}
        for _, case in members("cfj") do
            local is_open = is(case, "open case")
            if is_open or (case.Judged or 0) > now() - KEPT then
                table.insert(if is_open then open else closed, {
                    name = case,
                    statement = case.Statement,
                    caller = case.Caller,
                    called = date(case.Called),
                    barred = case.Barred,
                    status = case.Status,
                    judge = case.Judge,
                    judgement = case.Judgement,
                    panel = case.Panel,
                    due = if is_open and case.Status ~= "Open" then date(case.Due) else nil,
                    closed = if is_open then nil else date(case.Judged),
                })
            end
        end
        return { open = open, closed = closed }
    end,
}

return {}
