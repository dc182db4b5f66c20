;; Returns the address of the first copy of a byte, or 0. Go's own code takes a text under 8 bytes.
param $text  param $byte  param $length
i32 $final  i64 $wanted  i64 $word

local.get $length  i32.const 8  i32.ge_u
if
  local.get $text  local.get $length  i32.add  i32.const 8  i32.sub  local.set $final
  local.get $byte  i64.extend_i32_u  i64.const 0x0101010101010101  i64.mul  local.set $wanted
  loop
    local.get $text  i64.load 0  local.get $wanted  i64.xor  local.tee $word
    ;; This sets the top bit of the first byte that is 0, and of none before it.
    i64.const 0x0101010101010101  i64.sub  local.get $word  i64.const -1  i64.xor  i64.and
    i64.const 0x8080808080808080  i64.and  local.tee $word  i64.eqz
    if
      local.get $text  i32.const 8  i32.add  local.tee $text  local.get $final  i32.le_u  br_if 1
      ;; The last 8 bytes overlap those before them.
      local.get $text  local.get $final  i32.sub  i32.const 8  i32.lt_u
      local.get $final  local.set $text
      br_if 1
      i32.const 0  return
    end
  end
  local.get $text  local.get $word  i64.ctz  i32.wrap_i64  i32.const 3  i32.shr_u  i32.add  return
end
