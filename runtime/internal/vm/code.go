package vm

import (
	"math"
	"unsafe"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/internal/ast"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// An Op is what an instruction does. Below, A, B and C are its registers. An instruction
// that jumps has the distance in A. Each reads its operands before it writes.
type Op uint8

// The instructions.
const (
	Move  Op = iota // A = B
	Const           // A = Site.Const
	Check           // fail if the local variable B is unbound
	Clear           // unbind A

	GetGlobal // A = the module's variable Site.Cell, or else the builtin
	SetGlobal // Site.Cell = B
	DelGlobal // unbind Site.Cell
	NewCell   // A = a cell that holds what A did
	GetCell   // A = what the cell B holds
	SetCell   // the cell A holds B
	GetFree   // A = the function's captured variable number B
	SetFree   // its captured variable number A = B
	GetName   // if the class body's dict B has Site.Name, C = that, and jump

	Add      // A = B + C; with Flag, in place. So are the others down to Binary.
	Subtract // A = B - C
	Multiply // A = B * C
	Divide   // A = B / C
	Quotient // A = B // C
	Modulo   // A = B % C
	Binary   // A = B Token C
	Unary    // A = Token B
	Not      // A = not B
	Compare  // A = B Token C

	Jump        // jump
	Loop        // jump back, unless the run must stop
	JumpIf      // jump if the truth of B is Flag; Mask is Discarded if nothing else reads B
	JumpCompare // jump if the truth of B Token C is Flag
	JumpNone    // jump if (B is None) is Flag
	JumpIs      // jump if (B is C) is Flag
	JumpIn      // jump if (C in B) is Flag

	GetAttr    // A = B.Name
	UpdateAttr // GetAttr, followed by an Add or Subtract, whose sign Mask is, and the SetAttr of the result
	SetAttr    // A.Name = B
	DelAttr    // del B.Name
	GetMethod  // A, A+1 = the function and its first argument, or B.Name and nothing; with Flag, the Call is next
	GetSuper   // GetMethod of B(Args...), which is usually super
	GetSpecial // GetMethod of a context manager's __enter__ or __exit__, which only its class can supply
	GetItem    // A = B[C]
	GetSlice   // A = B[slice(Args...)]
	SetItem    // A[C] = B
	DelItem    // del B[C]

	NewTuple // A = (Args...)
	NewList  // A = [Args...]
	NewSet   // A = a set of the constants in the tuple Site.Const
	NewDict  // A = {}; with Flag, it is about to get keys
	NewSlice // A = slice(Args...)
	Append   // add B to the list or set A
	Extend   // add the items of B to the list, set or dict A; with Flag, as keyword arguments
	ToTuple  // A = tuple(B), of a list
	Unpack   // Args... = B; with Flag, Args[C] is starred
	Format   // A = format(B, C), after the conversion in Mask, such as 'r'; with Flag, there is neither
	Join     // A = the strings and ints Args, joined

	Iterate  // A, A+1, A+2 = the state of a loop over B; with Flag, A = iter(B)
	Next     // if the loop B has another item, C = that, and jump
	NextPair // if the loop B has another item, Args... = that, and jump
	Close    // close B, if it is a generator that was made for a loop

	Call         // A = B(Args...), of which the last have Names; with Flag, B is from GetMethod; C is [Site.Arity]; Mask is a Use
	CallStarred  // A = B(*Args[0], **Args[1])
	Return       // return B
	NewFunction  // A = a function of Site.Proto, with the defaults Args
	NewGenerator // A = the generator expression Site.Proto, over the iterator B
	NewClass     // A = a class of Site.Name, with the members Args[0], bases Args[1] and keywords Args[2]
	Yield        // A = yield B
	YieldFrom    // A = yield from B

	Raise        // raise Args[0] from Args[1], either of which may be missing
	Reraise      // go on with the exception B
	JumpUncaught // jump unless the exception B is an instance of C
	EndFinally   // go on at instruction number B
	Exit         // A = the manager's __exit__ in B, called for the exception in C

	quickCall      // a Call, while it meets a function with a quick form
	extremeCall    // a quickCall of min or max, for which Site.sign is −1 or 1
	lenCall        // a quickCall of len
	constantCall   // a quickCall of float or int, for a constant: A = Site.Const
	getCall        // a quickCall of a dict's get
	valueCall      // a Call, while it meets a valueMethod that has no quick form
	inlinedCall    // a GetMethod and its Call, while the method is inlined: go to Site.other
	methodOfValue  // a GetMethod, while it meets values of one built-in type
	memberOfModule // a GetMethod, while it meets one module

	inlined // is added to the Op of a copy; see inline.go
	opCount = 2 * inlined
)

// What becomes of the result of a Call, if the compiler can tell.
const (
	Discarded  = uint8(object.Discarded)
	Yielded    = uint8(object.Yielded)
	LoopedOver = uint8(object.LoopedOver)
)

// The Mask of Add, Subtract, Multiply or Divide may say that the next instruction is one of those too,
// and is alone in reading the result. A float then goes straight on to it.
const (
	ThenAdd uint8 = 1 + 2*iota
	ThenSubtract
	ThenMultiply
	ThenDivide

	// AsRight is added if the result is that instruction's right operand.
	AsRight = 1
)

// A Reg is a register of a frame, as its offset in bytes.
type Reg int32

// The distances from one register, and one instruction, to the next.
const (
	RegSize   = Reg(unsafe.Sizeof(unboxed.Value{}))
	InstrSize = Reg(unsafe.Sizeof(Instr{}))
	// NoReg stands for no register.
	NoReg Reg = -1
	// Nothing is the register of a function's first constant, which is always empty.
	Nothing = -RegSize
)

// The outcomes of comparing two numbers.
const (
	Less uint8 = 1 << iota
	Equal
	Greater
	Unordered
)

// An Instr is one instruction.
type Instr struct {
	Op      Op
	Flag    bool
	Token   syntax.Token
	Mask    uint8 // of a comparison, the outcomes for which it is true, or jumps
	A, B, C Reg
	Site    *Site
}

// A Site holds an instruction's other operands, and what it has learnt from running.
type Site struct {
	Const unboxed.Value
	Cell  *unboxed.Cell
	Args  []Reg
	object.Lookup
	Names []string
	Proto *Proto

	// seen is the value for which what follows holds: a module, a function, or a value of some type.
	seen      unboxed.Value
	member    *unboxed.Cell // of that module, or the builtin that a global stands for
	quick     object.Quick
	direct    starlark.Callable
	takesSelf bool
	self      Reg // of a quickCall: where a method's receiver is, if it has one
	// Room is the number, in the function's Code, of the first of InlineCode spare instructions; or 0.
	Room     int32
	misses   uint16 // see inline.go
	other    *Instr
	operands [object.MaxQuick]Reg
	keys     []starlark.Value // Names again
	plan     *plan
	habit    hashed.Habit
	sign     float64
}

// A Note is what is known of an instruction beside what it does.
type Note struct {
	Offset  int32 // in the source
	Handler int32 // the instruction at which an exception goes on, or -1
	Catch   Reg   // the register that the handler wants it in
	Handled Reg   // the register of the exception that is being handled here, or NoReg
}

// A Unit is the file that functions were compiled from.
type Unit struct {
	Path   string
	Source *ast.Source
	Module *object.Namespace
	// Hidden says that the file's functions stand for keywords, and so count as part of their callers.
	Hidden bool
	// Starlark says that it is no Python file.
	Starlark bool
}

func (u *Unit) position(offset int) syntax.Position {
	line, column := u.Source.Position(offset)
	return syntax.MakePosition(&u.Path, int32(line), int32(column))
}

// ClassMembers names the one parameter of a class body: the dict that it fills in.
const ClassMembers = "$members"

// A Variable is a local variable, or one that a function captures.
type Variable struct {
	Name string
	// Reg is its register. For a captured one that is of the function round this
	// one; or if Free, the number under which that function captured it.
	Reg        Reg
	Cell, Free bool
}

// A Proto is a compiled function, class body or file.
type Proto struct {
	*Unit
	Name, Doc string // the name as messages give it: "Port.put"
	Qualified string // __qualname__
	Offset    int
	Code      []Instr
	Notes     []Note // of Code, but for the spare room at its end
	Registers int
	// Constants have the registers below 0, from the lowest. A frame keeps them from call to call.
	Constants []unboxed.Value

	// The parameters have the first registers: Params, then *args, then **kwargs.
	Params                 []string
	Positional, ByPosition int // how many of Params may, and must, be given by position
	Optional               []int
	Rest, Keywords         bool
	Generator              bool
	// Handles says that an instruction's note has a Handled register.
	Handles bool

	Locals, Captures []Variable
	// Body is the expression that it returns, if that is all it does.
	Body ast.Expr

	idle  *frame // frames to use again
	spare int    // of those, about how many were generators'
}

func (p *Proto) note(in *Instr) *Note {
	return &p.Notes[(uintptr(unsafe.Pointer(in))-uintptr(unsafe.Pointer(&p.Code[0])))/uintptr(InstrSize)]
}

// next returns the instruction that follows. The last that can run is followed by one that cannot.
func (in *Instr) next() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), InstrSize)) }

func (in *Instr) target() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), in.A)) }

// registers is the first register of a frame.
type registers struct{ first unsafe.Pointer }

// MinRegisters is how many registers every function has.
const MinRegisters = 4

func (r registers) at(reg Reg) *unboxed.Value { return (*unboxed.Value)(unsafe.Add(r.first, reg)) }

// Arity returns the number of a call's arguments or, if any has a name, a number that no function takes.
func (s *Site) Arity() Reg {
	if s.Names != nil {
		return math.MinInt16
	}
	return Reg(len(s.Args))
}
