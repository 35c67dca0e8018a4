package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

const signBit = 1 << 31

func (t *tracer) eval(expression ast.Expr) value {
	if known := t.info.Types[expression]; known.Value != nil {
		return t.literal(known)
	}
	switch e := expression.(type) {
	case *ast.ParenExpr:
		return t.eval(e.X)
	case *ast.BinaryExpr:
		return t.binary(e.Op, t.eval(e.X), t.eval(e.Y))
	case *ast.UnaryExpr:
		return t.unary(e)
	case *ast.CallExpr:
		return t.call(e)
	case *ast.CompositeLit:
		return t.composite(e)
	}
	return t.place(expression).get()
}

// evalAll spreads the results of a lone call, as Go does.
func (t *tracer) evalAll(list []ast.Expr) (values []value) {
	for _, e := range list {
		if _, several := t.info.TypeOf(e).(*types.Tuple); several {
			return t.eval(e).([]value)
		}
		values = append(values, t.eval(e))
	}
	return values
}

func (t *tracer) place(expression ast.Expr) place {
	switch e := expression.(type) {
	case *ast.Ident:
		local, ok := t.scope[t.info.Uses[e]]
		if !ok {
			panic(e.Name + " is not a local variable")
		}
		return local
	case *ast.StarExpr:
		return t.eval(e.X).(place)
	case *ast.IndexExpr:
		return t.target(e.X).child(t.eval(e.Index))
	case *ast.SelectorExpr:
		field := t.target(e.X)
		for _, i := range t.info.Selections[e].Index() {
			field = field.child(i)
		}
		return field
	case *ast.CallExpr, *ast.CompositeLit, *ast.ParenExpr:
		temporary := t.eval(e)
		return variable{root: &temporary, mask: t.mask}
	}
	panic("unsupported expression")
}

// target is the place that a selector or an index applies to: it follows a pointer.
func (t *tracer) target(e ast.Expr) place {
	if _, ok := t.info.TypeOf(e).(*types.Pointer); ok {
		return t.eval(e).(place)
	}
	return t.place(e)
}

func (t *tracer) literal(known types.TypeAndValue) value {
	switch kind := known.Type.Underlying().(*types.Basic).Info(); {
	case kind&types.IsBoolean != 0:
		return constant.BoolVal(known.Value)
	case kind&types.IsInteger != 0:
		n, _ := constant.Int64Val(known.Value)
		return int(n)
	}
	x, _ := constant.Float32Val(known.Value)
	return t.constant(x)
}

func (t *tracer) zero(typ types.Type) value {
	list, _ := members(typ)
	if list == nil {
		return t.constant(0)
	}
	parts := make([]value, len(list))
	for i, member := range list {
		parts[i] = t.zero(member)
	}
	return parts
}

func (t *tracer) composite(e *ast.CompositeLit) value {
	typ := t.info.TypeOf(e)
	parts := t.zero(typ).([]value)
	for i, element := range e.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			field := t.info.Uses[keyed.Key.(*ast.Ident)]
			_, path, _ := types.LookupFieldOrMethod(typ, false, field.Pkg(), field.Name())
			i = path[0]
			element = keyed.Value
		}
		parts[i] = t.eval(element)
	}
	return parts
}

func (t *tracer) not(mask *node) *node { return t.apply(opXor, mask, t.bits(^uint32(0))) }

func (t *tracer) unary(e *ast.UnaryExpr) value {
	switch e.Op {
	case token.AND:
		return t.place(e.X)
	case token.SUB:
		return t.apply(opXor, t.eval(e.X).(*node), t.bits(signBit))
	case token.NOT:
		operand := t.eval(e.X)
		if known, ok := operand.(bool); ok {
			return !known
		}
		return t.not(operand.(*node))
	}
	panic("unsupported operator " + e.Op.String())
}

var binaryOps = map[token.Token]op{
	token.ADD: opAdd, token.SUB: opSub, token.MUL: opMul, token.QUO: opDiv,
	token.LSS: opLess, token.LEQ: opLessEqual, token.EQL: opEqual,
	token.LAND: opAnd, token.LOR: opOr,
}

func (t *tracer) binary(operator token.Token, x, y value) value {
	switch operator {
	case token.GTR:
		return t.binary(token.LSS, y, x)
	case token.GEQ:
		return t.binary(token.LEQ, y, x)
	}
	op, ok := binaryOps[operator]
	if !ok {
		panic("unsupported operator " + operator.String())
	}
	return t.apply(op, x.(*node), y.(*node))
}

func (t *tracer) call(e *ast.CallExpr) value {
	if t.info.Types[e.Fun].IsType() {
		if !types.Identical(t.info.TypeOf(e), t.info.TypeOf(e.Args[0])) {
			panic("a conversion may not change the type")
		}
		return t.eval(e.Args[0]) // float32(x) only forbids fusing.
	}
	if method, ok := e.Fun.(*ast.SelectorExpr); ok {
		fn := t.info.Uses[method.Sel].(*types.Func)
		target := t.target(method.X)
		var receiver value = target
		if _, ok := fn.Signature().Recv().Type().(*types.Pointer); !ok {
			receiver = target.get()
		}
		return t.inline(t.functions[fn], append([]value{receiver}, t.evalAll(e.Args)...))
	}
	name := e.Fun.(*ast.Ident)
	args := t.evalAll(e.Args)
	switch name.Name {
	case "sqrt":
		return t.apply(opSqrt, args[0].(*node))
	case "abs":
		return t.apply(opAnd, args[0].(*node), t.bits(signBit-1))
	case "lesser":
		return t.apply(opLesser, args[0].(*node), args[1].(*node))
	case "greater":
		return t.apply(opGreater, args[0].(*node), args[1].(*node))
	}
	return t.inline(t.functions[t.info.Uses[name]], args)
}
