--!strict
-- Quarters, anniversaries and dates as officers write them.

local calendar = {}

local MONTHS =
    string.split("January February March April May June July August September October November December", " ")

-- The year, month and day.
function calendar.parts(time: Time): (number, number, number)
    local year, month, day = date(time):match("(%d+)-(%d+)-(%d+)")
    return tonumber(year) or 0, tonumber(month) or 0, tonumber(day) or 0
end

function calendar.quarter(time: Time): Time
    local _, month = calendar.parts(time)
    return add_months(start_of("month", time), -((month - 1) % 3))
end

-- The start of that day of that month. A day that the month lacks falls in the next.
function calendar.day(year: number, month: number, day: number): Time
    return add_months(0, (year - 1970) * 12 + month - 1) + (day - 1) * DAY
end

-- The latest anniversary of `first` that has begun, if one has.
function calendar.anniversary(first: Time): Time?
    local born, month, day = calendar.parts(first)
    local year = calendar.parts(now())
    if calendar.day(year, month, day) > now() then
        year -= 1
    end
    return if year > born then calendar.day(year, month, day) else nil
end

-- "03 Feb 21".
function calendar.short(time: Time?): string?
    if not time then
        return nil
    end
    local year, month, day = calendar.parts(time)
    return string.format("%02d %s %02d", day, MONTHS[month]:sub(1, 3), year % 100)
end

-- "3 February 2021".
function calendar.long(time: Time): string
    local year, month, day = calendar.parts(time)
    return `{day} {MONTHS[month]} {year}`
end

-- The day that "2021-02-03", "3 February 2021" or "Feb 3rd" names. With no year, it is in `usual_year`.
function calendar.read(written: string, usual_year: number): Time?
    local year, month, day = written:match("(%d%d%d%d)-(%d%d?)-(%d%d?)")
    local number = tonumber(month)
    if not year then
        year = written:match("%d%d%d%d")
        day = written:gsub("%d%d%d%d", ""):match("%d%d?")
        for word in written:lower():gmatch("%a%a%a+") do
            for index, name in MONTHS do
                number = if name:lower():sub(1, #word) == word then index else number
            end
        end
    end
    if not (number and day) then
        return nil
    end
    local time = calendar.day(tonumber(year) or usual_year, number, tonumber(day) or 0)
    return if select(2, calendar.parts(time)) == number then time else nil
end

return calendar
