;; strings.Index, which tests 8 places at once for the first and the last byte of the wanted string.
;; Go's own code takes a text with fewer places, a single byte, and a string of over 64 bytes, for
;; which only its method stays linear.
;;
;; Global 0 is Go's stack pointer. It points at the return address, which is followed by the address
;; and length of the text, those of the wanted string, and the result, in 8 bytes each.
param $pc
i32 $text  i32 $wanted  i32 $last  i32 $at  i32 $final  i32 $start  i32 $i
i64 $firsts  i64 $lasts  i64 $marks

block
  local.get $pc  br_if 0
  global.get 0  i32.load 32  i32.const 1  i32.sub  local.tee $last
  i32.const 1  i32.sub  i32.const 63  i32.ge_u  br_if 0
  global.get 0  i32.load 16  local.get $last  i32.const 8  i32.add  i32.lt_u  br_if 0

  global.get 0  i32.load 8  local.tee $text  local.tee $at
  global.get 0  i32.load 16  i32.add  local.get $last  i32.sub  i32.const 8  i32.sub  local.set $final
  global.get 0  i32.load 24  local.tee $wanted
  i64.load8_u 0  i64.const 0x0101010101010101  i64.mul  local.set $firsts
  local.get $wanted  local.get $last  i32.add
  i64.load8_u 0  i64.const 0x0101010101010101  i64.mul  local.set $lasts

  block
    loop
      local.get $at  i64.load 0  local.get $firsts  i64.xor
      local.get $at  local.get $last  i32.add  i64.load 0  local.get $lasts  i64.xor
      i64.or  local.tee $marks
      ;; This sets the top bit of every byte that is 0, and of a few others.
      i64.const 0x0101010101010101  i64.sub  local.get $marks  i64.const -1  i64.xor  i64.and
      i64.const 0x8080808080808080  i64.and  local.tee $marks  i64.const 0  i64.ne
      if
        loop
          local.get $at  local.get $marks  i64.ctz  i32.wrap_i64  i32.const 3  i32.shr_u  i32.add  local.set $start
          i32.const 0  local.set $i
          loop
            local.get $i  local.get $last  i32.gt_u
            if
              global.get 0  local.get $start  local.get $text  i32.sub  i64.extend_i32_u  i64.store 40
              br 5
            end
            local.get $start  local.get $i  i32.add  i32.load8_u 0
            local.get $wanted  local.get $i  i32.add  i32.load8_u 0
            local.get $i  i32.const 1  i32.add  local.set $i
            i32.eq  br_if 0
          end
          local.get $marks  local.get $marks  i64.const 1  i64.sub  i64.and  local.tee $marks
          i64.const 0  i64.ne  br_if 0
        end
      end
      local.get $at  i32.const 8  i32.add  local.tee $at  local.get $final  i32.le_u  br_if 0
      ;; The last 8 places overlap those before them.
      local.get $at  local.get $final  i32.sub  i32.const 8  i32.lt_u
      local.get $final  local.set $at
      br_if 0
    end
    global.get 0  i64.const -1  i64.store 40
  end
  global.get 0  i32.const 8  i32.add  global.set 0
  i32.const 0  return
end
