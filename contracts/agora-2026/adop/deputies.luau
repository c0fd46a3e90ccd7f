--!strict
-- Clause 6: the conditions of deputising (Rule 2160).

local offices = require("./offices")

-- It `is_awaited` if it covers whatever acts of the office follow in the message. `before` is what was due before the present one.
export type Deputising = {
    office: Holder,
    holder: Holder?,
    deputy: Holder,
    is_temporary: boolean,
    is_awaited: boolean?,
    is_used: boolean?,
    before: { Due }?,
}

local deputies = {}

function deputies.all_due(office: Holder): { Due }
    local found = {}
    for _, answer in emit("due asked", {}) do
        for _, due: Due in answer do
            if due.office == office then
                table.insert(found, due)
            end
        end
    end
    return found
end

-- Whether this game has the office's own records, and so knows its acts and time limits.
function deputies.is_kept(office: Holder): boolean
    local code = installed((office.name:lower():gsub(" ", "-")))
    return code ~= nil and not code.followed
end

local function has_given_notice(office: Holder, deputy: Holder): boolean
    for _, intent in intents(now() - 2 * WEEK) do
        local is_timely = intent.announced >= now() - 2 * WEEK and intent.announced <= now() - 2 * DAY
        local text = intent.text:lower()
        if intent.by == deputy and is_timely and text:find("deputi") then
            for word in text:gmatch("[%w-]+") do
                if
                    office.name:lower():find(`%f[%w]{word:gsub("%-", "%%-")}$`)
                    or find(word, "office") == office
                then
                    return true
                end
            end
        end
    end
    return false
end

function deputies.check_able(office: Holder, deputy: Holder)
    local mail = message()
    check(mail and mail.sender == deputy, "a player deputises only acting as emself")
    local left, other = entry(office, "Left", deputy), offices.clash(office, deputy)
    check(not left or now() - left > WEEK, `{deputy} has held the office of {office} in the past 7 days`)
    check(not other, `{deputy} is the {other}, and would be Overpowered as {office} too`)
end

-- Rule 2160, items 6 to 8. `limits` are those of the duty, earliest first, or nil if the daemon cannot know them.
function deputies.check_lateness(deputising: Deputising, limits: { Time }?)
    local office, deputy = deputising.office, deputising.deputy
    if not office.Holder then
        return
    elseif not limits then
        if not (offices.is_followed("adop") or has_given_notice(office, deputy)) then
            hold(
                `the daemon has seen no intent to deputise, and cannot tell whether the {office} is 14 days late`
            )
        end
        return say(`The daemon does not know the {office}'s time limits, and takes it that one has expired.`)
    end
    check(limits[1] < now(), `the {office} has until {date(limits[1])} to do that`)
    check(
        now() - (office["Held Since"] or 0) > WEEK,
        `{office.Holder} became the {office} within the past 7 days`
    )
    for _, limit in limits do
        local age = now() - limit
        if age >= 2 * WEEK and (age <= 4 * WEEK or deputising.is_temporary) then
            return
        end
    end
    check(
        has_given_notice(office, deputy),
        `that takes an intent to deputise, announced 2 to 14 days before`
            .. if now() - limits[1] > 4 * WEEK
                then ", unless it is temporary"
                else ", until it is 14 days late"
    )
end

function deputies.limits_of(dues: { Due }): { Time }
    local limits = {}
    for _, due in dues do
        table.insert(limits, due.by)
    end
    table.sort(limits)
    return limits
end

function deputies.take_office(deputising: Deputising)
    local office, deputy = deputising.office, deputising.deputy
    say(`{deputy} deputises {if deputising.is_temporary then "temporarily " else ""}for the {office}.`)
    if not deputising.is_temporary and office["Filled By"] ~= "Imposition" then
        offices.install(office, deputy)
    end
    emit("deputised", { deputy = deputy, office = office })
end

-- Ends an act that has been done, and has met duties with these limits.
function deputies.conclude(deputising: Deputising, limits: { Time })
    local office = deputising.office
    if office.Holder ~= deputising.holder then
        -- The act itself has filled the office.
        return
    elseif office.Holder and deputies.is_kept(office) and #limits == 0 then
        hold(`the daemon knows of no time limit by which the {office} had to do that`)
    end
    deputies.check_lateness(deputising, if deputies.is_kept(office) then limits else nil)
    deputies.take_office(deputising)
end

-- The duties that an act has met.
function deputies.discharged(before: { Due }, after: { Due }): { Due }
    local left, met = {}, {}
    for _, due in after do
        left[`{due.what} {due.by}`] = true
    end
    for _, due in before do
        if not left[`{due.what} {due.by}`] then
            table.insert(met, due)
        end
    end
    return met
end

-- The sentence of the act that is being done, in lower case.
function deputies.sentence(): string
    local mail = message()
    return string.lower(mail and mail.sentence or "")
end

return deputies
