--!strict
-- Finds the proposals that a player's words point to.

local thread = require("lib/thread")

local matters = {}

function matters.titled(written: string, among: { Holder }): { Holder }
    local title = (
        written:match('"(.*)"')
        or written:match("titled (.+)")
        or written:match("called (.+)")
        or written
    ):lower()
    local bare, found = title:match("^my (.+)") or title:match("^the (.+)") or title, {}
    for _, proposal in among do
        local own = (proposal.Title or ""):lower()
        if own == title or own == (bare:match("^proposal,? (.+)$") or bare:match("^(.+) proposal$")) then
            table.insert(found, proposal)
        end
    end
    return found
end

-- `likely` are those that the act could apply to, and `none` is the reason when there are none.
function matters.meant(written: string?, likely: { Holder }, none: string): { Holder }
    if written == nil then
        return { thread.meant("proposal", likely, none) }
    elseif written == "all" then
        check(#likely > 0, none)
        return likely
    elseif (written == "both" and #likely == 2) or written == `all {#likely}` then
        return likely
    end
    local numbered = find(written, "proposal")
    if numbered then
        return { numbered }
    end
    local number = written:match("^Proposal (%d+)$")
    check(number == nil, `there is no Proposal {number}`)
    local found = matters.titled(written, likely)
    found = if #found > 0 then found else matters.titled(written, members("proposal"))
    local author, mail = written:match("^(.+)'s proposal$") or written:match("^(.+)'s$"), message()
    local is_own = written == "my proposal" or written == "my own proposal"
    local person = if is_own then mail and mail.sender else author and find(author, "person")
    for _, proposal in if person and #found == 0 then likely else {} :: { Holder } do
        if proposal.Author == person then
            table.insert(found, proposal)
        end
    end
    if #found == 0 then
        hold(`no proposal is called "{written}"; give its number`)
    end
    return { thread.only(found) }
end

return matters
