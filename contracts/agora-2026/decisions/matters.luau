--!strict
-- Which decisions a voter's words point to.

local thread = require("lib/thread")

local LEADS =
    { "the", "this", "decision", "referendum", "on", "of", "for", "to adopt", "whether", "agoran", "moot" }

local matters = {}

function matters.is_open(matter: Holder): boolean
    return is(matter, "unresolved decision") and not matter["Final Count"]
end

function matters.open(): { Holder }
    local open = {}
    for _, matter in members("unresolved decision") do
        if matters.is_open(matter) then
            table.insert(open, matter)
        end
    end
    return open
end

local function title_of(matter: Holder): string?
    return if installed("promotor") and is(matter, "proposal") then matter.Title else nil
end

function matters.shown(matter: Holder): string
    return if title_of(matter) then `"{title_of(matter)}"` else matter.name
end

local function bare(written: string): string
    local words, before = written:lower(), nil :: string?
    while words ~= before do
        before = words
        for _, lead in LEADS do
            words = words:gsub(`^{lead} `, "")
        end
    end
    return words
end

local function called(written: string, among: { Holder }): { Holder }
    local title, found = (written:match('"(.*)"') or written):lower(), {}
    for _, matter in among do
        if (title_of(matter) or ""):lower() == title then
            table.insert(found, matter)
        end
    end
    return found
end

-- The referenda that words such as "9400 and 9402" name.
function matters.numbered(written: string): { Holder }
    local found = {}
    for first, last in written:gsub("%s*%-%s*", "-"):gmatch("(%d+)(%-?)") do
        local matter = find(`Proposal {first}`, "decision")
        if last ~= "" or not matter or written:find(" to ") or written:find("through") then
            hold(`it is not clear which decisions "{written}" leaves out; give each one's number`)
        end
        table.insert(found, matter :: Holder)
    end
    return found
end

-- Whether the words are "all of these" or the like, with no quotation or list for them to point at.
local function points_at_the_notice(written: string): boolean
    local mail, words = message(), written:lower():gsub("^each ", "all "):gsub(" of ", " ")
    local is_all = table.find({ "all these", "all them", "them all", "all these proposals" }, words) ~= nil
    return written == "the rest" or is_all and not (mail and mail.sentence or ":"):find(":%s*$")
end

-- `likely` are those that the act could apply to, and `none` is the reason when there are none.
function matters.meant(written: string?, likely: { Holder }, none: string): { Holder }
    if written == nil or bare(written) == "election" or bare(written) == "moot" then
        local about = {}
        for _, matter in thread.about("decision") do
            if table.find(likely, matter) or #likely == 0 then
                table.insert(about, matter)
            end
        end
        check(#about > 0 or #likely > 0, none)
        if #about == 0 and #thread.about("decision") > 0 then
            hold(`it follows on from {thread.about("decision")[1]}, but may mean {likely[1]}; say which`)
        end
        return { thread.only(if #about > 0 then about else thread.guessed(likely)) }
    elseif points_at_the_notice(written) then
        local rest = {}
        for _, matter in message() and (message() :: Message).about or {} do
            if table.find(likely, matter) then
                table.insert(rest, matter)
            end
        end
        return if #rest > 0
            then rest
            else hold(
                "it is not clear which decisions are meant; reply to their notice, or give their numbers"
            )
    elseif written == "all" or written == `all {#likely}` or written == "both" and #likely == 2 then
        check(#likely > 0, none)
        return likely
    end
    local name = bare(written):gsub("^election for ", ""):gsub("^the ", "")
    for _, guess in { `{name} election`, written, name } do
        local matter = find(guess, "decision")
        if matter and is(matter, "decision") then
            return { matter }
        end
    end
    local number, title = written:match("^(%d+)%p? (.+)$")
    local numbered = number and find(`Proposal {number}`, "decision")
    if numbered and title then
        -- People shorten titles, so only another decision's title puts the number in doubt.
        local others = called(title, matters.open())
        if #others > 0 and not table.find(others, numbered) then
            hold(`it has the number of {numbered}, but the title of {others[1]}`)
        end
        return { numbered }
    end
    local promotor = installed("promotor")
    local found = called(written, matters.open())
    found = if #found > 0 or not promotor then found else called(written, members("proposal"))
    if #found > 0 then
        return { thread.only(found) }
    elseif not written:match("^Proposal %d+$") then
        return hold(`no decision is called "{written}"; give its number`)
    elseif promotor and promotor.followed then
        return hold(`the daemon has seen no distribution of {written}`)
    end
    return fail(`{written} has not been distributed`)
end

return matters
