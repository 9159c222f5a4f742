package model

import (
	"regexp"
	"slices"
	"strings"
)

// bodyPart is what a bone's name says that it is.
type bodyPart uint8

const (
	noPart bodyPart = iota
	hipsPart
	spinePart
	neckPart
	headPart

	shoulderPart // this and the rest come in pairs
	armPart      // any bone of an arm: its place in the chain tells which
	upperArmPart
	forearmPart
	handPart
	legPart // likewise
	thighPart
	shinPart
	footPart
	toePart
	thumbPart // and the four fingers after it
)

var bodyParts = map[string]bodyPart{
	"hips": hipsPart, "hip": hipsPart, "pelvis": hipsPart, "body": hipsPart,
	"spine": spinePart, "chest": spinePart, "upperchest": spinePart, "torso": spinePart, "abdomen": spinePart,
	"waist": spinePart, "lowerback": spinePart, "neck": neckPart, "necktwist": neckPart, "head": headPart,
	"shoulder": shoulderPart, "clavicle": shoulderPart, "collar": shoulderPart,
	"arm": armPart, "upperarm": upperArmPart, "uparm": upperArmPart, "armupper": upperArmPart, "shldr": upperArmPart,
	"forearm": forearmPart, "lowerarm": forearmPart, "armlower": forearmPart, "elbow": forearmPart,
	"hand": handPart, "wrist": handPart,
	"leg": legPart, "thigh": thighPart, "upleg": thighPart, "upperleg": thighPart, "legupper": thighPart,
	"shin": shinPart, "calf": shinPart, "lowerleg": shinPart, "leglower": shinPart, "knee": shinPart,
	"foot": footPart, "ankle": footPart, "toe": toePart, "toes": toePart, "ball": toePart,
	"thumb": thumbPart, "index": thumbPart + 1, "middle": thumbPart + 2, "ring": thumbPart + 3,
	"pinky": thumbPart + 4, "little": thumbPart + 4,
}

// fillers are the words that rigging tools add to a name, and that say nothing of the bone.
var fillers = []string{"mixamorig", "def", "bip", "cc", "base", "skeleton", "joint", "jnt", "bone", "character", "armature", "finger", "b", "c", "f", "j"}

var (
	wordStart = regexp.MustCompile(`[A-Z][a-z]`)
	nameWords = regexp.MustCompile(`left|right|[a-z]+`)
	wordEnd   = regexp.MustCompile(`([a-z])([A-Z])`)
)

// The sides, as indices. A bone of the trunk has neither.
const (
	leftSide = iota
	rightSide
	noSide
)

// boneName is the meaning of a name.
type boneName struct {
	part bodyPart
	side int
}

// readBoneName makes "mixamorig:LeftUpLeg", "thigh_l", "DEF-thigh.L" and "upperleg.l" the same. Any
// word that it does not know, such as "twist" or "IK", marks a helper, which is no part of the body.
func readBoneName(name string) boneName {
	side, stem := noSide, ""
	name = wordStart.ReplaceAllString(name[strings.LastIndexAny(name, ":|")+1:], " $0")
	for _, word := range nameWords.FindAllString(strings.ToLower(wordEnd.ReplaceAllString(name, "$1 $2")), -1) {
		switch {
		case word == "l" || word == "left":
			side = leftSide
		case word == "r" || word == "right":
			side = rightSide
		case !slices.Contains(fillers, word):
			stem += word
		}
	}
	part := bodyParts[stem]
	if finger := bodyParts[strings.TrimPrefix(stem, "hand")]; finger >= thumbPart {
		part = finger
	}
	if part == noPart || (part >= shoulderPart) != (side != noSide) {
		return boneName{}
	}
	return boneName{part, side}
}

func (n boneName) inTrunk() bool { return n.part != noPart && n.part < shoulderPart }
