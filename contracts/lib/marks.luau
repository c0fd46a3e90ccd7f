--!strict
-- For reports: which sentences of some rules or proposals the daemon runs, if any contract says.

local marks = {}

function marks.lines(holder: Holder): { string }?
    local text = emit("marks asked", { holder = holder })[1]
    return text and string.split(text, "\n\n")
end

function marks.of(holders: { Holder }): { { name: Holder, lines: { string } } }
    local found = {}
    for _, holder in if installed("plain") then holders else {} do
        local lines = marks.lines(holder)
        if lines then
            table.insert(found, { name = holder, lines = lines })
        end
    end
    return found
end

return marks
