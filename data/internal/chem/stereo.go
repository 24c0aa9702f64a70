package chem

type stereo uint8

const noStereo stereo = 0
