-- Uses most of a Lua 5.4 interpreter, and prints the same on every run. See check-o1.
local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end
print(fib(24), 7 // 2, -7 % 3, 2 ^ 0.5, 1 / 0, math.maxinteger + 1, 0xF0 ~ 0x3C, 1 << 63, 5.5 // -2)

local numbers = {}
for i = 1, 5000 do numbers[i] = i * 7919 % 1009 end
table.sort(numbers, function(a, b) return a > b end)
print(#numbers, table.concat(numbers, ",", 2495, 2505), table.unpack(numbers, 1, 3))

print(("%5.2f %q %x %a"):format(math.pi, "a\nb", 48879, 0.1), tonumber("0x1p4"), tonumber("z", 36))
print(("the quick brown fox"):gsub("(%w)(%w*)", function(a, b) return a:upper() .. b:reverse() end))
print(string.unpack("<i3z d", string.pack("<i3z d", -2, "text", 1.5)))
print(utf8.char(228, 8364), utf8.len("häßlich"), ("f(a(b)c)"):match("%b()"), os.date("!%F", 1e9))

local squares = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i * i) end end)
print(squares(), squares(), squares())
print(pcall(error, "thrown", 0))
print(pcall(function() return {} + 1 end))
print(load("return 1 +"))
print(load(string.dump(load("local a, b = ... return a * b")))(6, 7))

local meta = { __add = function(a, b) return a.x + b.x end, __close = function() print("closed") end }
do
  local point <close> = setmetatable({ x = 21 }, meta)
  print(point + point)
end

for _, mode in ipairs({ "generational", "incremental" }) do
  collectgarbage(mode)
  local weak = setmetatable({}, { __mode = "v" })
  for i = 1, 20000 do weak[i % 100] = { tostring(i) } end
  collectgarbage()
  print(mode, next(weak))
end
